package dev.sagan.board;

import static dev.sagan.platform.schema.Tables.AGENT_RUNS;
import static dev.sagan.platform.schema.Tables.CHARGES;
import static dev.sagan.platform.schema.Tables.JOBS;
import static dev.sagan.platform.schema.Tables.REQUESTED_RUNS;
import static dev.sagan.platform.schema.Tables.RUNS;

import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.Provider;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobState;
import dev.sagan.compute.Jobs;
import dev.sagan.experiments.Run;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Texts;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** Reads the vitals of any number of cards in five queries. */
@Component
class VitalsReader {
    private final DSLContext db;
    private final Jobs jobs;

    VitalsReader(DSLContext db, Jobs jobs) {
        this.db = db;
        this.jobs = jobs;
    }

    Function<UUID, Vitals> read(List<UUID> ids) {
        Map<UUID, List<String>> agents = agents();
        Map<UUID, List<Job>> unfinished = jobs.unfinished().stream().collect(Collectors.groupingBy(Job::scopeId));
        Map<UUID, Instant> estimates = estimatedEnds();
        Map<UUID, BigDecimal> spent = spent(ids);
        Map<UUID, Run.Classification> judged = judged(ids);
        return id -> {
            List<Job> all = unfinished.getOrDefault(id, List.of());
            List<Job> placed =
                    all.stream().filter(job -> job.state() != JobState.QUEUED).toList();
            return new Vitals(
                    agents.getOrDefault(id, List.of()).stream().distinct().toList(),
                    machines(placed),
                    all.size() - placed.size(),
                    spent.getOrDefault(id, BigDecimal.ZERO),
                    progress(placed),
                    placed.stream()
                            .flatMap(job -> end(job, estimates.get(job.id())).stream())
                            .max(Comparator.comparing(Vitals.End::at))
                            .orElse(null),
                    judged.get(id));
        };
    }

    /** A question is a card of its own, and a task's run may name another record as its scope. */
    private Map<UUID, List<String>> agents() {
        var card = DSL.coalesce(REQUESTED_RUNS.TODO_ID, REQUESTED_RUNS.AGENT_RUN_ID, AGENT_RUNS.SCOPE_ID);
        return db.select(card, DSL.coalesce(AGENT_RUNS.ROLE_NAME, AGENT_RUNS.ROLE), AGENT_RUNS.PROVIDER)
                .from(AGENT_RUNS)
                .leftJoin(REQUESTED_RUNS)
                .on(REQUESTED_RUNS.AGENT_RUN_ID.eq(AGENT_RUNS.ID))
                .where(AGENT_RUNS.STATUS.in(AgentRunStatus.QUEUED.code(), AgentRunStatus.RUNNING.code()))
                .orderBy(AGENT_RUNS.CREATED_AT)
                .fetchGroups(
                        card,
                        row -> words(row.value2()) + " · "
                                + Provider.named(row.value3()).label());
    }

    private Map<UUID, Instant> estimatedEnds() {
        return db.select(JOBS.ID, JOBS.REMAINING_TOLD_AT, JOBS.REMAINING_MINUTES)
                .from(JOBS)
                .where(JOBS.ENDED_AT.isNull(), JOBS.REMAINING_MINUTES.isNotNull())
                .fetchMap(JOBS.ID, row -> row.value2().plus(Duration.ofMinutes(row.value3())));
    }

    private Map<UUID, BigDecimal> spent(List<UUID> ids) {
        return db.select(CHARGES.SCOPE_ID, DSL.sum(CHARGES.USD))
                .from(CHARGES)
                .where(CHARGES.SCOPE_ID.in(ids))
                .groupBy(CHARGES.SCOPE_ID)
                .unionAll(DSL.select(CHARGES.SOURCE_ID, DSL.sum(CHARGES.USD))
                        .from(CHARGES)
                        .where(CHARGES.SOURCE_ID.in(ids))
                        .groupBy(CHARGES.SOURCE_ID))
                .collect(Collectors.toMap(row -> row.value1(), row -> row.value2(), BigDecimal::max));
    }

    private Map<UUID, Run.Classification> judged(List<UUID> ids) {
        return db.select(RUNS.EXPERIMENT_ID, RUNS.CLASSIFICATION)
                .distinctOn(RUNS.EXPERIMENT_ID)
                .from(RUNS)
                .where(RUNS.EXPERIMENT_ID.in(ids))
                .orderBy(RUNS.EXPERIMENT_ID, RUNS.POSITION.desc())
                .fetchMap(RUNS.EXPERIMENT_ID, row -> Coded.parse(Run.Classification.class, row.value2()));
    }

    private static List<String> machines(List<Job> placed) {
        Map<String, List<Job>> byBackend =
                placed.stream().collect(Collectors.groupingBy(Job::backend, TreeMap::new, Collectors.toList()));
        return byBackend.entrySet().stream()
                .map(there -> {
                    int gpus = there.getValue().stream()
                            .mapToInt(job -> job.launch().gpuCount())
                            .sum();
                    return there.getKey() + " · "
                            + (gpus == 0 ? Texts.count(there.getValue().size(), "job") : Texts.count(gpus, "GPU"));
                })
                .toList();
    }

    private static @Nullable Double progress(List<Job> placed) {
        OptionalDouble mean = placed.stream()
                .map(job -> job.signs().progressPct())
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .average();
        return mean.isPresent() ? mean.getAsDouble() : null;
    }

    private static Optional<Vitals.End> end(Job job, @Nullable Instant estimate) {
        return Optional.ofNullable(job.startedAt())
                .map(start -> start.plus(job.deadline()))
                .map(deadline -> estimate == null || estimate.isAfter(deadline)
                        ? new Vitals.End(deadline, true)
                        : new Vitals.End(estimate, false));
    }

    private static String words(String code) {
        return StringUtils.capitalize(code.replace('_', ' '));
    }
}

package dev.sagan.inbox;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRuns;
import dev.sagan.compute.Job;
import dev.sagan.compute.Jobs;
import dev.sagan.compute.Rental;
import dev.sagan.compute.Rentals;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.spend.Charges;
import dev.sagan.spend.Source;
import dev.sagan.timeline.Entity;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Where the money of the last {@link #PERIOD} went, and what machines cost now. */
@Service
public class SpendBoard {
    public static final Duration PERIOD = Duration.ofDays(30);

    /** Of each list, to a person. JSON has them all. */
    public static final int MOST_SHOWN = 10;

    private static final Payer NO_PROJECT = new Payer(null, "No project", null);

    /**
     * What one job, experiment, project or account has cost.
     *
     * @param href its page, if it has one
     * @param usdPerHour of its machines, now
     */
    public record Share(
            String name,
            @Nullable String href,
            BigDecimal usdPerHour,
            BigDecimal spentUsd,
            BigDecimal machineUsd,
            BigDecimal agentUsd,
            BigDecimal jobApiUsd) {}

    /** Each has what bills now first, and then the dearest. A job's tries count together, and a task counts as an experiment. */
    public record Spending(List<Share> byJob, List<Share> byExperiment, List<Share> byProject, List<Share> byAccount) {}

    /** The id keeps apart two that have the same name. */
    private record Payer(
            @Nullable UUID id, String name, @Nullable String href) {}

    private record Item(
            Source source,
            BigDecimal usd,
            BigDecimal usdPerHour,
            @Nullable Job job,
            @Nullable Entity scope,
            @Nullable UUID projectId,
            String account) {}

    private final Charges charges;
    private final Rentals rentals;
    private final Jobs jobs;
    private final AgentRuns agentRuns;
    private final Projects projects;
    private final Labels labels;

    SpendBoard(Charges charges, Rentals rentals, Jobs jobs, AgentRuns agentRuns, Projects projects, Labels labels) {
        this.charges = charges;
        this.rentals = rentals;
        this.jobs = jobs;
        this.agentRuns = agentRuns;
        this.projects = projects;
        this.labels = labels;
    }

    public Spending spending() {
        List<Item> items = items(Instant.now().minus(PERIOD));
        Map<Entity, Label> named = items.stream()
                .map(Item::scope)
                .filter(Objects::nonNull)
                .distinct()
                .collect(toMap(scope -> scope, labels::of));
        Map<UUID, Payer> titles = projects.all().stream()
                .collect(toMap(Project::id, project -> new Payer(project.id(), project.title(), null)));
        return new Spending(
                shares(items.stream().filter(item -> item.job() != null), item -> {
                    Label label = requireNonNull(named.get(item.scope()));
                    return new Payer(
                            label.entity().id(),
                            label.name() + " " + requireNonNull(item.job()).label(),
                            label.href());
                }),
                shares(items.stream().filter(item -> item.scope() != null), item -> {
                    Label label = requireNonNull(named.get(item.scope()));
                    return new Payer(label.entity().id(), label.text(), label.href());
                }),
                shares(items.stream(), item -> titles.getOrDefault(item.projectId(), NO_PROJECT)),
                shares(items.stream(), item -> new Payer(null, item.account(), null)));
    }

    private List<Item> items(Instant start) {
        List<Item> items = new ArrayList<>();
        Map<UUID, BigDecimal> ofMachines = new HashMap<>();
        Map<Entity, Optional<UUID>> projectOf = new HashMap<>();
        for (Charges.Sum sum : charges.since(start)) {
            switch (sum.source()) {
                case MACHINE -> ofMachines.put(sum.sourceId(), sum.usd());
                case AGENT -> {
                    UUID project = projectOf
                            .computeIfAbsent(sum.scope(), scope -> projectOf(agentRuns.get(sum.sourceId()), scope))
                            .orElse(null);
                    items.add(new Item(
                            sum.source(), sum.usd(), BigDecimal.ZERO, null, sum.scope(), project, "Agents' models"));
                }
                case JOB_API -> {
                    Job job = jobs.get(sum.sourceId());
                    items.add(new Item(
                            sum.source(),
                            sum.usd(),
                            BigDecimal.ZERO,
                            job,
                            sum.scope(),
                            job.launch().projectId(),
                            "Jobs' own API keys"));
                }
            }
        }
        rentals.since(start)
                .forEach(rental -> items.addAll(items(rental, ofMachines.getOrDefault(rental.id(), BigDecimal.ZERO))));
        return items;
    }

    /** A closed-book run has none of its own, so it counts with its record's other runs. */
    private Optional<UUID> projectOf(AgentRun run, Entity scope) {
        List<AgentRun> candidates = run.isClosedBook() ? agentRuns.forScope(scope.id()) : List.of(run);
        return candidates.stream()
                .filter(candidate -> !candidate.isClosedBook())
                .findFirst()
                .map(AgentRun::projectId);
    }

    /** An orphan is charged to no record, so it counts with all that it has cost. */
    private List<Item> items(Rental rental, BigDecimal charged) {
        BigDecimal rate = MachineBoard.rate(List.of(rental));
        String account = rental.backend() + ", " + rental.account();
        if (rental.isOrphan()) {
            return List.of(new Item(Source.MACHINE, rental.spentUsd(), rate, null, null, null, account));
        }
        return rentals.jobsOn(rental).stream()
                .map(job -> new Item(
                        Source.MACHINE,
                        rental.partOf(charged, job.id()),
                        rental.partOf(rate, job.id()),
                        job,
                        Entity.experiment(job.scopeId()),
                        rental.projectId(),
                        account))
                .toList();
    }

    private static List<Share> shares(Stream<Item> items, Function<Item, Payer> payer) {
        return items.collect(groupingBy(payer)).entrySet().stream()
                .map(group -> share(group.getKey(), group.getValue()))
                .filter(share ->
                        share.spentUsd().signum() > 0 || share.usdPerHour().signum() > 0)
                .sorted(Comparator.comparing(Share::usdPerHour)
                        .thenComparing(Share::spentUsd)
                        .reversed()
                        .thenComparing(Share::name))
                .toList();
    }

    private static Share share(Payer payer, List<Item> items) {
        return new Share(
                payer.name(),
                payer.href(),
                sum(items.stream().map(Item::usdPerHour)),
                sum(items.stream().map(Item::usd)),
                spentOn(Source.MACHINE, items),
                spentOn(Source.AGENT, items),
                spentOn(Source.JOB_API, items));
    }

    private static BigDecimal spentOn(Source source, List<Item> items) {
        return sum(items.stream().filter(item -> item.source() == source).map(Item::usd));
    }

    private static BigDecimal sum(Stream<BigDecimal> amounts) {
        return amounts.reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}

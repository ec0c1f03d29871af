package dev.sagan.web.experiment;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sagan.agents.AgentRuns;
import dev.sagan.artifacts.Artifact;
import dev.sagan.artifacts.ArtifactStatus;
import dev.sagan.artifacts.Artifacts;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobKind;
import dev.sagan.compute.JobLogs;
import dev.sagan.compute.Jobs;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Seal;
import dev.sagan.platform.Texts;
import dev.sagan.results.CleanResults;
import dev.sagan.results.RunReport;
import dev.sagan.results.RunReports;
import dev.sagan.reviews.Reviews;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

@Component
class WorkReader {
    private static final int MOST_JOBS = 10;
    private static final int MOST_OUTPUTS = 8;
    private static final int LOG_BYTES = 24 * 1024;

    private final Jobs jobs;
    private final JobLogs logs;
    private final Artifacts artifacts;
    private final RunReports reports;
    private final CleanResults results;
    private final AgentRuns agentRuns;
    private final Reviews reviews;
    private final SpendPanels spend;

    WorkReader(
            Jobs jobs,
            JobLogs logs,
            Artifacts artifacts,
            RunReports reports,
            CleanResults results,
            AgentRuns agentRuns,
            Reviews reviews,
            SpendPanels spend) {
        this.jobs = jobs;
        this.logs = logs;
        this.artifacts = artifacts;
        this.reports = reports;
        this.results = results;
        this.agentRuns = agentRuns;
        this.reviews = reviews;
        this.spend = spend;
    }

    Work read(Experiment experiment, @Nullable Seal seal, Focus focus) {
        // Before the jobs, so that each output's job is among them.
        List<Artifact> stored = artifacts.ofExperiment(experiment.id());
        List<Job> everyTry = jobs.ofExperiment(experiment.id());
        RunReport report = reports.current(experiment.id()).orElse(null);
        UUID runId = report == null ? null : report.run().id();
        List<JobRow> rows = seal == null
                ? List.of()
                : rows(
                        seal,
                        runId,
                        everyTry,
                        report == null ? Map.of() : report.gates().skipped());
        List<JobRow> byUrgency =
                rows.stream().sorted(Comparator.comparingInt(JobRow::urgency)).toList();
        boolean allJobs = focus.all() == Focus.Listing.JOBS || rows.size() <= MOST_JOBS;
        Optional<Job> followed = everyTry.stream()
                .filter(job -> job.id().equals(focus.job()))
                .findFirst()
                .or(() -> byUrgency.stream().flatMap(WorkReader::lastTry).findFirst());
        return new Work(
                Excerpt.of(allJobs ? rows : byUrgency, MOST_JOBS, allJobs),
                tally(byUrgency),
                followed.map(job -> new Work.Log(job, logs.tail(job, LOG_BYTES)))
                        .orElse(null),
                Excerpt.of(outputs(stored, everyTry, rows), MOST_OUTPUTS, focus.all() == Focus.Listing.OUTPUTS),
                report,
                results.ofExperiment(experiment.id()),
                agentRuns.forScope(experiment.id()),
                reviews.of(experiment.id()),
                spend.of(experiment));
    }

    private static List<JobRow> rows(Seal seal, @Nullable UUID runId, List<Job> everyTry, Map<String, String> skipped) {
        // An agent's every commit is a run of its own, so its checks span runs.
        List<Job> checks = everyTry.stream()
                .filter(job -> job.name().kind() == JobKind.CHECK
                        && job.launch().seal().equals(seal.hash()))
                .toList();
        Map<String, List<Job>> tries = everyTry.stream()
                .filter(job ->
                        job.name().kind() == JobKind.PLANNED && job.runId().equals(runId))
                .collect(Collectors.groupingBy(Job::label));
        return Stream.concat(
                        checks.isEmpty() ? Stream.empty() : Stream.of(JobRow.check(checks)),
                        seal.plan().jobs().stream()
                                .map(job -> JobRow.planned(
                                        job,
                                        tries.getOrDefault(job.label(), List.of()),
                                        seal.plan().gateOf(job.name()).orElse(null),
                                        skipped.get(job.name()))))
                .toList();
    }

    private static String tally(List<JobRow> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(row -> row.state().word(), LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(count -> count.getValue() + " " + count.getKey().toLowerCase(Locale.ROOT))
                .collect(joining(", "));
    }

    /** Those of the last tries first, and among them what went wrong. */
    private static List<Work.OutputRow> outputs(List<Artifact> stored, List<Job> everyTry, List<JobRow> rows) {
        Map<UUID, Job> byId = everyTry.stream().collect(Collectors.toMap(Job::id, Function.identity()));
        Set<UUID> lastTries =
                rows.stream().flatMap(WorkReader::lastTry).map(Job::id).collect(Collectors.toSet());
        return stored.stream()
                .sorted(Comparator.comparing((Artifact artifact) -> !lastTries.contains(artifact.jobId()))
                        .thenComparing(artifact -> artifact.status() == ArtifactStatus.VERIFIED))
                .map(artifact -> {
                    Job job = requireNonNull(byId.get(artifact.jobId()));
                    String earlier = ", in an earlier try at "
                            + Texts.shortHash(job.launch().commit());
                    return new Work.OutputRow(artifact, job.label() + (lastTries.contains(job.id()) ? "" : earlier));
                })
                .toList();
    }

    private static Stream<Job> lastTry(JobRow row) {
        return row.tries().reversed().stream().limit(1);
    }
}

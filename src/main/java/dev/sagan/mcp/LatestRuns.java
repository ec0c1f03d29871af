package dev.sagan.mcp;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.sagan.api.PredictionResult;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobLogs;
import dev.sagan.compute.Jobs;
import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.Experiment;
import dev.sagan.mcp.Replies.Log;
import dev.sagan.mcp.Replies.Result;
import dev.sagan.mcp.Replies.Work;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.results.CleanResults;
import dev.sagan.results.RunAudits;
import dev.sagan.results.RunReport;
import dev.sagan.results.RunReports;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads an experiment's latest run: its jobs, their logs, and what came of them. */
@Component
class LatestRuns {
    private static final int LONGEST_JOB_LIST = 1000;
    private static final int USUAL_TAIL_BYTES = 4000;

    private final Jobs jobs;
    private final JobLogs logs;
    private final RunReports reports;
    private final CleanResults results;
    private final RunAudits audits;

    LatestRuns(Jobs jobs, JobLogs logs, RunReports reports, CleanResults results, RunAudits audits) {
        this.jobs = jobs;
        this.logs = logs;
        this.reports = reports;
        this.results = results;
        this.audits = audits;
    }

    Work of(Call call, Experiment experiment) {
        List<Job> tries = lastTries(experiment);
        Optional<RunReport> current = reports.current(experiment.id());
        return new Work(
                tries.isEmpty() ? null : tries.stream().collect(groupingBy(Job::state, TreeMap::new, counting())),
                current.map(report -> report.findings().stream()
                                .map(PredictionResult::of)
                                .toList())
                        .orElse(null),
                current.filter(report -> report.run().completedAt() != null)
                        .map(report -> audits.of(report).lines())
                        .orElse(null),
                results.ofExperiment(experiment.id()).stream()
                        .findFirst()
                        .map(result -> new Result(
                                result.text().filled().text(),
                                result.text().confidence(),
                                result.status(),
                                call.link(result.href())))
                        .orElse(null));
    }

    Log log(Experiment experiment, @Nullable String label, @Nullable Integer bytes) {
        Job job = chosenJob(experiment, label);
        return new Log(
                job.label(), job.state(), job.exitCode(), logs.tail(job, requireNonNullElse(bytes, USUAL_TAIL_BYTES)));
    }

    Job chosenJob(Experiment experiment, @Nullable String label) {
        List<Job> tries = lastTries(experiment);
        if (tries.isEmpty()) {
            throw Refusal.notFound("#" + experiment.number() + " has not started a job yet.");
        }
        if (label == null) {
            Blocker blocker = experiment.progress().blocker();
            return blocker == null || blocker.jobId() == null ? tries.getLast() : jobs.get(blocker.jobId());
        }
        return tries.stream()
                .filter(job -> job.label().equals(label))
                .findFirst()
                .orElseThrow(() ->
                        Refusal.notFound("#" + experiment.number() + " has no job \"" + label + "\". It has: "
                                + Texts.cut(tries.stream().map(Job::label).collect(joining(", ")), LONGEST_JOB_LIST)));
    }

    List<Job> lastTries(Experiment experiment) {
        List<Job> every = jobs.ofExperiment(experiment.id());
        return every.isEmpty()
                ? every
                : List.copyOf(jobs.lastTries(every.getLast().runId()).values());
    }
}

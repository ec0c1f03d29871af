package dev.sagan.workflow;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.artifacts.ArtifactStatus;
import dev.sagan.artifacts.Artifacts;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobFailure;
import dev.sagan.compute.JobKind;
import dev.sagan.compute.JobName;
import dev.sagan.compute.JobOrder;
import dev.sagan.compute.JobState;
import dev.sagan.compute.Jobs;
import dev.sagan.compute.Launch;
import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.Run;
import dev.sagan.experiments.Runs;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.experiments.Seals;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Texts;
import dev.sagan.results.GateDecisions;
import dev.sagan.results.RunGates;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Marker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Submits each job once those that it needs have succeeded and its gate is open. A failure blocks only when nothing else can go on. */
@Component
class RunningStage {
    private static final int MOST_JOBS_NAMED = 5;

    private final Mover mover;
    private final Seals seals;
    private final Runs runs;
    private final Jobs jobs;
    private final Artifacts artifacts;
    private final CodingStage coding;
    private final Spending spending;
    private final GateDecisions decisions;

    RunningStage(
            Mover mover,
            Seals seals,
            Runs runs,
            Jobs jobs,
            Artifacts artifacts,
            CodingStage coding,
            Spending spending,
            GateDecisions decisions) {
        this.mover = mover;
        this.seals = seals;
        this.runs = runs;
        this.jobs = jobs;
        this.artifacts = artifacts;
        this.coding = coding;
        this.spending = spending;
        this.decisions = decisions;
    }

    void advance(Experiment experiment) {
        mover.step(experiment, locked -> {
            Seal seal = seals.approved(locked.id());
            Run run = runs.under(seal).orElseThrow();
            Map<JobName, Job> lastTries = lastTriesAfterReopening(run);
            List<Job> tried = lastTries.values().stream()
                    .filter(job -> job.name().kind() == JobKind.PLANNED)
                    .toList();
            RunGates gates = decisions.of(seal, run);
            List<JobOrder> due = dueOrders(new JobOrders(locked, seal, run), lastTries, gates);
            if (!due.isEmpty()) {
                jobs.submit(due);
            }
            if (locked.status() == Status.QUEUED
                    && tried.stream().anyMatch(job -> job.startedAt() != null && job.round() == run.round())) {
                mover.move(locked, Move.to(Status.RUNNING, "The first job started."));
            } else if (due.isEmpty()
                    && tried.stream().allMatch(job -> job.state().hasEnded())
                    // A job that ended after the gates were judged brings news of its own.
                    && gates.due(JobOrders.unfinished(seal, lastTries)).isEmpty()) {
                finish(locked, seal, tried, gates);
            }
        });
    }

    boolean hasRunEverything(Experiment experiment) {
        Seal seal = seals.approved(experiment.id());
        Run run = runs.under(seal).orElseThrow();
        Map<JobName, Job> lastTries = jobs.lastTries(run.id());
        Set<String> skipped = decisions.of(seal, run).skipped().keySet();
        return seal.plan().jobs().stream()
                .filter(job -> !skipped.contains(job.name()))
                .map(job -> lastTries.get(JobOrders.nameOf(job)))
                .allMatch(job -> succeeded(job) || (job != null && job.state() == JobState.COLLECTING));
    }

    /** Hours of work are not repeated because a disk was full when they ended. */
    private Map<JobName, Job> lastTriesAfterReopening(Run run) {
        Map<JobName, Job> lastTries = jobs.lastTries(run.id());
        lastTries.replaceAll((name, job) -> {
            if (job.failure() == null
                    || job.failure().kind() != JobFailure.Kind.COLLECTION
                    || !JobOrders.isDue(job, run)) {
                return job;
            }
            jobs.collectAgain(job, run.round());
            return jobs.get(job.id());
        });
        return lastTries;
    }

    private List<JobOrder> dueOrders(JobOrders orders, Map<JobName, Job> lastTries, RunGates gates) {
        List<SealedPlan.SealedJob> planned = orders.seal().plan().jobs();
        Set<String> unfinished = JobOrders.unfinished(orders.seal(), lastTries);
        Map<List<String>, List<Launch.Input>> outputsByNeeds = new HashMap<>();
        return planned.stream()
                .filter(job -> JobOrders.isDue(lastTries.get(JobOrders.nameOf(job)), orders.run()))
                .filter(job -> job.needs().stream().noneMatch(unfinished::contains) && gates.lets(job.name()))
                .map(job -> orders.planned(
                        job,
                        outputsByNeeds.computeIfAbsent(
                                job.needs(), needs -> outputsOf(needs, orders.run(), lastTries))))
                .toList();
    }

    private List<Launch.Input> outputsOf(List<String> needs, Run run, Map<JobName, Job> lastTries) {
        Map<UUID, String> labels = lastTries.values().stream()
                .filter(job -> job.name().kind() == JobKind.PLANNED
                        && needs.contains(job.name().name()))
                .collect(Collectors.toMap(Job::id, Job::label));
        return artifacts.ofRun(run.id()).stream()
                .filter(artifact ->
                        labels.containsKey(artifact.jobId()) && artifact.status() == ArtifactStatus.VERIFIED)
                .map(artifact -> new Launch.Input(
                        labels.get(artifact.jobId()) + "/" + artifact.path(), artifact.sha256(), false))
                .toList();
    }

    private void finish(Experiment locked, Seal seal, List<Job> tried, RunGates gates) {
        List<Job> failed = tried.stream().filter(job -> !succeeded(job)).toList();
        if (failed.isEmpty() && !gates.asked().isEmpty()) {
            mover.move(locked, Move.to(Status.GATE_PENDING, "Nothing else can run without the owner's word."));
            return;
        }
        Set<String> skippedNames = gates.skipped().keySet();
        int skipped = (int) seal.plan().jobs().stream()
                .filter(job -> skippedNames.contains(job.name()))
                .count();
        if (failed.isEmpty()) {
            mover.mark(
                    locked,
                    Marker.RESULTS,
                    Actor.SYSTEM,
                    Texts.count(tried.size(), "job") + " succeeded"
                            + (skipped == 0 ? "." : ", and " + skipped + " skipped."));
            mover.move(locked, Move.to(Status.VERIFYING, "Every job has ended, and its outputs are stored."));
            return;
        }
        Blocker blocker = blocker(failed, seal.plan().jobs().size() - tried.size() - skipped);
        if (mayMendUnasked(seal, failed) && spending.claimRerun(locked, seal)) {
            String feedback =
                    blocker.cause() + " The end of the log:\n" + requireNonNullElse(blocker.evidence(), "(empty)");
            Move back = Move.to(Status.IMPLEMENTING, blocker.cause() + " Its log goes back to the implementer.")
                    .telling(feedback);
            mover.move(locked, coding.bounded(locked, back));
        } else {
            mover.move(locked, Move.block(blocker, Status.QUEUED));
        }
    }

    /** Only an agent's code, a few times, and never for the same failure twice. */
    private boolean mayMendUnasked(Seal seal, List<Job> failed) {
        if (seal.plan().route() != Route.AGENT
                || !failed.stream()
                        .allMatch(job ->
                                job.failure() != null && job.failure().kind().isOfTheCode())) {
            return false;
        }
        Job first = failed.getFirst();
        List<Job> before = jobs.ofExperiment(seal.experimentId()).stream()
                .filter(job -> job.name().kind() == JobKind.PLANNED
                        && job.launch().seal().equals(seal.hash()))
                .filter(job -> job.failure() != null && !failed.contains(job))
                .toList();
        return before.stream().map(Job::runId).distinct().count() + 1 < Mover.MOST_TRIES
                && before.stream().noneMatch(first::failedAs);
    }

    private static Blocker blocker(List<Job> failed, int neverStarted) {
        String cause =
                failed.stream().limit(MOST_JOBS_NAMED).map(RunningStage::cause).collect(joining(" "))
                        + (failed.size() > MOST_JOBS_NAMED
                                ? " " + (failed.size() - MOST_JOBS_NAMED) + " more failed."
                                : "")
                        + (neverStarted > 0 ? " " + Texts.count(neverStarted, "later job") + " could not start." : "");
        Job first = failed.getFirst();
        JobFailure failure = first.failure();
        if (failure == null) {
            return Blocker.of(cause, fix(JobFailure.Kind.MACHINE));
        }
        String fix = fix(failure.kind())
                + (failure.workFolder().isEmpty()
                        ? ""
                        : " All that " + first.label() + " wrote is in " + failure.workFolder());
        return new Blocker(cause, fix, Texts.blankToNull(failure.logTail()), first.id(), null);
    }

    private static String cause(Job job) {
        String subject = job.describe().equals("job") ? "The job" : "Job " + job.describe();
        return subject + " "
                + (job.failure() == null ? "was stopped." : job.failure().cause());
    }

    private static String fix(JobFailure.Kind kind) {
        String rerun = "Retry reruns only what failed, on the same commit.";
        return switch (kind) {
            case MACHINE, PREEMPTED -> rerun;
            case NO_MACHINE ->
                "Mend the back end or its account and retry, or revise the plan for other hardware or today's prices.";
            case COLLECTION ->
                "See that SAGAN_HOME has space, and that the machine and the store answer. "
                        + "Retry then stores its outputs without running it again.";
            case SETUP -> rerun + " If the setup command is at fault, correct it in the project, then revise.";
            case DEADLINE -> rerun + " To allow more time, raise maxMinutes and revise.";
            case OUTPUTS ->
                rerun
                        + " Every file that an output matches must be usable: mend the code or narrow the pattern, then revise.";
            case EXIT_CODE -> rerun + " If the code or the plan is at fault, commit the fix, then revise.";
        };
    }

    private static boolean succeeded(@Nullable Job job) {
        return job != null && job.state() == JobState.SUCCEEDED;
    }
}

package dev.sagan.compute;

import dev.sagan.artifacts.Artifacts;
import dev.sagan.compute.backend.Backend;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.tasks.Next;
import dev.sagan.platform.tasks.TaskHandler;
import dev.sagan.platform.tasks.Tasks;
import dev.sagan.spend.Ledger;
import dev.sagan.spend.Source;
import dev.sagan.timeline.Entity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Takes a job from its place in the queue to its end, one look at a time. Each look starts from what is stored. */
@Component
class JobWatcher implements TaskHandler<WatchJob> {
    private static final Logger LOG = LoggerFactory.getLogger(JobWatcher.class);
    private static final Next LOOK_AGAIN = new Next.AgainAfter(Duration.ofMillis(750));
    private static final Next AT_ONCE = new Next.AgainAfter(Duration.ZERO);

    // The wrapper ends the command itself. These are for a wrapper that does not.
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(30);
    private static final Duration COLLECTION_TIME = Duration.ofMinutes(30);

    private final Jobs jobs;
    private final Backends backends;
    private final JobStager stager;
    private final JobCollector collector;
    private final Tasks tasks;
    private final Secrets secrets;
    private final Artifacts artifacts;
    private final Ledger ledger;

    JobWatcher(
            Jobs jobs,
            Backends backends,
            JobStager stager,
            JobCollector collector,
            Tasks tasks,
            Secrets secrets,
            Artifacts artifacts,
            Ledger ledger) {
        this.jobs = jobs;
        this.backends = backends;
        this.stager = stager;
        this.collector = collector;
        this.tasks = tasks;
        this.secrets = secrets;
        this.artifacts = artifacts;
        this.ledger = ledger;
    }

    @Override
    public Class<WatchJob> type() {
        return WatchJob.class;
    }

    @Override
    public Next run(WatchJob task) throws IOException {
        Job job = jobs.get(task.jobId());
        Backend backend = backends.of(job);
        return switch (job.state()) {
            case QUEUED -> Next.DONE;
            case STARTING -> start(job, backend);
            case RUNNING -> look(job, backend);
            case COLLECTING -> collect(job, backend);
            case SUCCEEDED, FAILED, CANCELLED -> release(job, backend);
        };
    }

    private Next start(Job job, Backend backend) throws IOException {
        if (backend.inspect(job) == Backend.Liveness.NOT_STARTED) {
            if (job.stopRequestedAt() == null) {
                stager.stage(job.launch(), backend.channel(job));
            }
            // Staging can take minutes, so ask again.
            if (jobs.get(job.id()).stopRequestedAt() != null) {
                backend.kill(job);
                jobs.end(job, Ending.NEVER_STARTED);
                return AT_ONCE;
            }
            backend.start(job, () -> tasks.enqueue(new WatchJob(job.id())));
        }
        jobs.markRunning(job);
        return AT_ONCE;
    }

    private Next look(Job job, Backend backend) throws IOException {
        JobDirectory directory = new JobDirectory(backend.channel(job));
        // A directory that has vanished reads as not started. That job ran, and is not launched again.
        if (backend.inspect(job) != Backend.Liveness.RUNNING) {
            jobs.markCollecting(job);
            return collect(job, backend);
        }
        if (job.stopRequestedAt() != null) {
            directory.requestStop();
        }
        if (isOverdue(job)) {
            backend.kill(job);
        }
        recordSigns(job, directory);
        return LOOK_AGAIN;
    }

    private void recordSigns(Job job, JobDirectory directory) throws IOException {
        Job.Signs before = job.signs();
        long logBytes = directory.channel().size(JobDirectory.LOG);
        JobDirectory.Progress progress = directory.progress();
        charge(job, progress);
        String message = progress.message() == null ? null : secrets.redactor().redact(progress.message());
        boolean spoke = logBytes != before.logBytes()
                || !Objects.equals(progress.percent(), before.progressPct())
                || !Objects.equals(message, before.progressMessage());
        var signs = new Job.Signs(
                directory.heartbeat().orElse(before.lastHeartbeatAt()),
                spoke ? Instant.now() : before.lastOutputAt(),
                logBytes,
                progress.percent(),
                message);
        if (!signs.equals(before)) {
            jobs.recordSigns(job, signs);
        }
    }

    private void charge(Job job, JobDirectory.Progress progress) {
        if (progress.costUsd() != null && job.name().kind() == JobKind.PLANNED) {
            ledger.chargeUpTo(Source.JOB_API, job.id(), Entity.experiment(job.scopeId()), progress.costUsd());
        }
    }

    private Next collect(Job job, Backend backend) throws IOException {
        JobDirectory directory = new JobDirectory(backend.channel(job));
        if (directory.exitCode().isEmpty()) {
            // The wrapper died. Its command must not go on beside a retry.
            backend.kill(job);
        }
        charge(job, directory.progress());
        jobs.end(job, collector.collect(job, directory));
        return release(jobs.get(job.id()), backend);
    }

    /** A directory goes only when all that was asked of it is stored and verified. Any other stays, to be looked into. */
    private Next release(Job job, Backend backend) throws IOException {
        boolean owesNothing =
                job.name().kind() == JobKind.CHECK || !job.launch().outputs().isEmpty();
        boolean neverStarted = job.state() == JobState.CANCELLED && job.startedAt() == null;
        if ((job.state() == JobState.SUCCEEDED && owesNothing && artifacts.areAllVerified(job.id())) || neverStarted) {
            backend.delete(job);
        }
        return Next.DONE;
    }

    @Override
    public void giveUp(WatchJob task, Throwable cause) {
        Job job = jobs.get(task.jobId());
        if (job.state().hasEnded()) {
            LOG.warn("Could not delete the directory of job {}; its outputs are stored", job.id(), cause);
            return;
        }
        Backend backend = backends.of(job);
        try {
            if (backend.inspect(job) == Backend.Liveness.RUNNING && !isOverdue(job)) {
                throw new IllegalStateException("Trouble in watching a job is no reason to end it", cause);
            }
            backend.kill(job);
        } catch (IOException e) {
            throw new UncheckedIOException("A job that may still be running stays watched", e);
        }
        boolean collecting = job.state() == JobState.COLLECTING;
        JobFailure.Kind kind = collecting ? JobFailure.Kind.COLLECTION : JobFailure.Kind.MACHINE;
        String what = collecting ? "ended, but its outputs could not be stored" : "could not be started or followed";
        String explanation = what + " (" + cause.getMessage() + ").";
        jobs.end(job, Ending.uncollected(new JobFailure(kind, explanation, "", "")));
    }

    private static boolean isOverdue(Job job) {
        return isPast(job.stopRequestedAt(), STOP_PATIENCE)
                || isPast(job.startedAt(), job.launch().deadline().plus(COLLECTION_TIME));
    }

    private static boolean isPast(@Nullable Instant start, Duration allowed) {
        return start != null && Instant.now().isAfter(start.plus(allowed));
    }
}

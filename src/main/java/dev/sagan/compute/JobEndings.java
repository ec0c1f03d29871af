package dev.sagan.compute;

import dev.sagan.artifacts.Artifacts;
import dev.sagan.compute.backend.Backend;
import java.io.IOException;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Ends a job, with all that its back end can add to the cause. */
@Component
class JobEndings {
    private static final Logger LOG = LoggerFactory.getLogger(JobEndings.class);
    private static final Pattern OUT_OF_MEMORY =
            Pattern.compile("CUDA out of memory|OutOfMemoryError|\\bMemoryError\\b|oom[-_]kill");

    private final Jobs jobs;
    private final JobCollector collector;
    private final JobProgress progress;
    private final Artifacts artifacts;
    private final RentalStore rentals;
    private final JobLinks links;

    JobEndings(
            Jobs jobs,
            JobCollector collector,
            JobProgress progress,
            Artifacts artifacts,
            RentalStore rentals,
            JobLinks links) {
        this.jobs = jobs;
        this.collector = collector;
        this.progress = progress;
        this.artifacts = artifacts;
        this.rentals = rentals;
        this.links = links;
    }

    void collect(Job job, Backend backend) throws IOException {
        boolean preempted = backend.inspect(job) == Backend.Liveness.PREEMPTED;
        JobDirectory directory = new JobDirectory(backend.channel(job));
        if (directory.exitCode().isEmpty()) {
            // The wrapper died. Its command must not go on beside a retry.
            backend.kill(job);
        }
        progress.charge(job, directory.progress().costUsd());
        links.collect(job, directory.channel());
        Ending ending = collector.collect(job, directory);
        JobFailure failure = ending.failure();
        if (failure != null && preempted && failure.kind() != JobFailure.Kind.COLLECTION) {
            ending = ending.failing(preemption(failure.logTail(), failure.workFolder()));
        } else if (failure != null) {
            String more = (OUT_OF_MEMORY.matcher(failure.logTail()).find() ? " It ran out of memory." : "")
                    + theirWords(job, backend);
            ending = ending.failing(
                    new JobFailure(failure.kind(), failure.cause() + more, failure.logTail(), failure.workFolder()));
        }
        jobs.end(job, ending);
    }

    /** A W&B page is wanted most while its job still runs. */
    void findLinksEarly(Job job, JobDirectory directory) throws IOException {
        links.watch(job, directory.channel());
    }

    /** For a job whose directory cannot be read. If its files may still be there, Retry collects them and runs nothing. */
    void endUncollected(Job job, Backend backend, String why) {
        String cause = " (" + rentals.clean(why).replaceFirst("\\.$", "") + ")." + theirWords(job, backend);
        JobFailure failure;
        if (rentals.usedBy(job.id()).filter(Rental::preempted).isPresent()) {
            failure = preemption("", "");
        } else if (job.startedAt() == null) {
            failure = new JobFailure(JobFailure.Kind.MACHINE, "could not be started" + cause, "", "");
        } else if (backend instanceof RentedBackend rented && !rented.keepsFilesOf(job)) {
            failure = new JobFailure(JobFailure.Kind.MACHINE, "was lost with all that it had written" + cause, "", "");
        } else {
            failure = new JobFailure(
                    JobFailure.Kind.COLLECTION, "ended, but its outputs could not be stored" + cause, "", "");
        }
        if (job.startedAt() == null && !job.launch().secrets().isEmpty()) {
            forgetSecrets(job, backend);
        }
        jobs.end(job, Ending.uncollected(failure));
    }

    private static void forgetSecrets(Job job, Backend backend) {
        try {
            new JobDirectory(backend.channel(job)).forgetSecrets();
        } catch (IOException e) {
            LOG.warn("The directory of job {} is out of reach, and may still hold its secrets", job.id(), e);
        }
    }

    /** A directory goes only when all that was asked of it is stored and verified. Any other stays, to be looked into. */
    boolean owesNothing(Job job) {
        boolean passedCheck = job.state() == JobState.SUCCEEDED && job.name().kind() == JobKind.CHECK;
        return job.neverStarted()
                || ((passedCheck || job.succeededWithOutputs()) && artifacts.areAllVerified(job.id()));
    }

    private static JobFailure preemption(String logTail, String workFolder) {
        return new JobFailure(JobFailure.Kind.PREEMPTED, "was pre-empted.", logTail, workFolder);
    }

    private String theirWords(Job job, Backend backend) {
        try {
            return backend.explain(job)
                    .map(words -> " Back end " + job.backend() + " says: "
                            + rentals.clean(words).replaceFirst("\\.?$", "."))
                    .orElse("");
        } catch (IOException e) {
            return "";
        }
    }
}

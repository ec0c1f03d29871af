package dev.sagan.inbox;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.compute.Job;
import dev.sagan.compute.JobState;
import dev.sagan.compute.Rental;
import dev.sagan.compute.RentedGpus;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A machine, with the work that it is for.
 *
 * @param job null for an orphan, as is the label
 * @param owesNothing whether all that its job declared is stored and verified
 */
public record MachineLine(
        Rental rental, @Nullable Job job, @Nullable Label label, boolean owesNothing) {
    /** "#12 train/3". */
    public String purpose() {
        return job == null || label == null ? "No job" : label.name() + " " + job.label();
    }

    /** "2 × H100 on runpod, account team". */
    public String hardware() {
        return RentedGpus.of(rental).map(gpus -> gpus.words() + " on ").orElse("On ") + rental.backend() + ", account "
                + rental.account();
    }

    public String phase() {
        if (rental.state() == Rental.State.GONE) {
            return "Deleted";
        }
        return switch (rental.wanted()) {
            case DELETED -> "Being deleted";
            case STOPPED -> rental.isKeptDisk() ? "Stopped, disk kept" : "Being stopped";
            case RUNNING -> job != null && job.stopRequestedAt() != null ? "Being stopped" : phaseInService();
        };
    }

    private String phaseInService() {
        return switch (rental.state()) {
            case REQUESTED -> "Asked for";
            case STARTING -> "Starting";
            case RUNNING ->
                switch (requireNonNull(job).state()) {
                    case QUEUED, STARTING -> "Setting up";
                    case RUNNING -> "Running";
                    case COLLECTING -> "Collecting";
                    case SUCCEEDED, FAILED, CANCELLED -> "Its job has ended";
                };
            case STOPPED, GONE -> "Stopped from outside";
            case PREEMPTED -> "Pre-empted";
            case FAILED -> "Failed";
        };
    }

    /** The job's own while it runs, and otherwise when the provider last told of the machine. */
    public Instant lastSignOfLife() {
        Instant heartbeat = job != null && isInUse() ? job.signs().lastHeartbeatAt() : null;
        return heartbeat != null ? heartbeat : requireNonNullElse(rental.seenAt(), rental.createdAt());
    }

    /** Until its job's deadline; null unless that runs. */
    public @Nullable Duration timeLeft() {
        return job == null ? null : Extension.timeLeft(job);
    }

    public boolean isInUse() {
        return job != null && !job.state().hasEnded() && rental.wanted() == Rental.Wanted.RUNNING;
    }

    public boolean mayBeStopped() {
        return job != null && isInUse() && job.stopRequestedAt() == null;
    }

    public boolean mayBeDeleted() {
        return rental.state() != Rental.State.GONE
                && rental.wanted() != Rental.Wanted.DELETED
                && (job == null || job.state().hasEnded());
    }

    /** What deleting its disk would cost the owner. */
    public String atStake() {
        if (job == null) {
            return "Sagan has no record of what is on it.";
        }
        if (owesNothing) {
            return "Its outputs are stored and verified. Files that the plan did not declare are only here.";
        }
        return job.state() == JobState.SUCCEEDED
                ? "Its job left no verified outputs, so whatever it wrote may be only here."
                : "Its outputs are not verified, as its job did not succeed. Some may be only here.";
    }
}

package dev.sagan.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.compute.Job;
import dev.sagan.compute.Rental;
import dev.sagan.compute.RentedGpus;
import dev.sagan.inbox.Label;
import dev.sagan.inbox.MachineLine;
import dev.sagan.workflow.ProgressReports;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Machines on RunPod, in the shapes that the API's contract gives pods. */
public final class PodJson {
    private PodJson() {}

    record ActivePod(
            UUID id,
            @Nullable String podId,
            String href,
            String account,
            String name,
            String status,
            String desiredStatus,
            @Nullable String gpuTypeId,
            @Nullable Integer gpuCount,
            BigDecimal costPerHr,
            BigDecimal adjustedCostPerHr,
            long uptimeSeconds,
            @Nullable UUID agentRunId,
            @Nullable UUID experimentId,
            @Nullable Instant lastCheckedAt,
            Instant lastStartedAt,
            Instant createdAt,
            Instant updatedAt,
            @Nullable String experimentMarker,
            @Nullable String experimentTitle,
            @Nullable Double experimentProgressPct,
            @Nullable Long experimentEstimatedRemainingMinutes,
            @Nullable Instant experimentEstimatedRemainingUpdatedAt,
            @Nullable String experimentEstimatedRemainingSource,
            @Nullable String experimentEstimatedRemainingMessage) {

        static ActivePod of(MachineLine line, @Nullable UUID agentRunId, ProgressReports.@Nullable TimeRemaining left) {
            Rental rental = line.rental();
            Optional<RentedGpus> gpus = RentedGpus.of(rental);
            Label label = line.label();
            Job job = line.job();
            return new ActivePod(
                    rental.id(),
                    rental.providerId(),
                    label == null ? "/machines" : label.href(),
                    rental.account(),
                    rental.name(),
                    statusOf(line),
                    desiredStatusOf(line),
                    gpus.map(RentedGpus::type).orElse(null),
                    gpus.map(RentedGpus::count).orElse(null),
                    rental.usdPerHour(),
                    rental.usdPerHour(),
                    Duration.between(rental.createdAt(), Instant.now()).toSeconds(),
                    agentRunId,
                    rental.scopeId(),
                    rental.seenAt(),
                    rental.createdAt(),
                    rental.createdAt(),
                    requireNonNullElse(rental.seenAt(), rental.createdAt()),
                    label == null ? null : label.marker(),
                    label == null ? null : label.title(),
                    job == null ? null : job.signs().progressPct(),
                    left == null ? null : left.minutes(),
                    left == null ? null : left.updatedAt(),
                    left == null ? null : left.source(),
                    job == null ? null : job.signs().progressMessage());
        }
    }

    /** One of an agent run's, whether it is live or not. */
    public record Pod(
            UUID id,
            UUID agentRunId,
            UUID experimentId,
            UUID runId,
            @Nullable String runpodPodId,
            String account,
            String name,
            @Nullable String gpuTypeId,
            @Nullable Integer gpuCount,
            String status,
            String desiredStatus,
            @Nullable String sshHost,
            @Nullable Integer sshPort,
            BigDecimal costPerHr,
            BigDecimal adjustedCostPerHr,
            @Nullable Long uptimeSeconds,
            Instant lastStartedAt,
            long retryCount,
            int maxRetries,
            @Nullable String blockedReason,
            @Nullable String lastError,
            @Nullable Instant lastCheckedAt,
            @Nullable Instant lastHeartbeatAt,
            @Nullable Instant stoppedAt,
            @Nullable Instant terminatedAt,
            PodMetadata metadata,
            Instant createdAt,
            Instant updatedAt) {

        static Pod of(MachineLine line, UUID agentRunId, long earlierPods) {
            Rental rental = line.rental();
            Optional<RentedGpus> gpus = RentedGpus.of(rental);
            Job job = requireNonNull(line.job());
            Optional<String> address =
                    Optional.ofNullable(rental.address()).filter(known -> rental.state() == Rental.State.RUNNING);
            return new Pod(
                    rental.id(),
                    agentRunId,
                    job.scopeId(),
                    job.runId(),
                    rental.providerId(),
                    rental.account(),
                    rental.name(),
                    gpus.map(RentedGpus::type).orElse(null),
                    gpus.map(RentedGpus::count).orElse(null),
                    statusOf(line),
                    desiredStatusOf(line),
                    address.map(both -> both.substring(0, both.lastIndexOf(':')))
                            .orElse(null),
                    address.map(both -> Integer.valueOf(both.substring(both.lastIndexOf(':') + 1)))
                            .orElse(null),
                    rental.usdPerHour(),
                    rental.usdPerHour(),
                    rental.state() == Rental.State.RUNNING
                            ? Duration.between(rental.createdAt(), Instant.now())
                                    .toSeconds()
                            : null,
                    rental.createdAt(),
                    earlierPods,
                    Rental.MOST_FAULTY,
                    line.isInUse() ? job.placing().notice() : null,
                    lastErrorOf(rental, job),
                    rental.seenAt(),
                    job.signs().lastHeartbeatAt(),
                    rental.stoppedAt(),
                    rental.endedAt(),
                    new PodMetadata(
                            line.jobs().stream().map(Job::label).toList(),
                            new SaganProgress(
                                    job.signs().progressPct(), job.signs().progressMessage())),
                    rental.createdAt(),
                    requireNonNullElse(rental.seenAt(), rental.createdAt()));
        }
    }

    public record PodMetadata(List<String> jobs, SaganProgress saganProgress) {}

    public record SaganProgress(
            @Nullable Double progressPct, @Nullable String message) {}

    /** The rate is the whole account's; or that of Sagan's own pods, if RunPod does not say. */
    record PodAccount(
            String account,
            String label,
            @Nullable String email,
            @Nullable BigDecimal clientBalance,
            BigDecimal currentSpendPerHr,
            @Nullable BigDecimal spendLimit,
            @Nullable BigDecimal minBalance,
            @Nullable Boolean underBalance,
            Instant fetchedAt,
            @Nullable String error) {}

    record ActivePods(List<ActivePod> pods, List<PodAccount> accounts, Instant generatedAt) {}

    record StoppedPods(boolean ok, int podCount) {}

    /** Why it was given up unused, or why its job failed. */
    private static @Nullable String lastErrorOf(Rental rental, Job job) {
        if (!rental.used()) {
            return rental.wanted() == Rental.Wanted.RUNNING && rental.state() != Rental.State.GONE
                    ? null
                    : rental.detail();
        }
        return job.failure() == null
                ? null
                : "Job " + job.label() + " " + job.failure().cause();
    }

    private static String statusOf(MachineLine line) {
        Rental rental = line.rental();
        if (rental.state() == Rental.State.GONE) {
            return "terminated";
        }
        if (!line.mayBeStopped()) {
            return rental.isKeptDisk() ? "stopped" : "stop_requested";
        }
        return switch (rental.state()) {
            case REQUESTED, STARTING -> "deploying";
            case RUNNING -> "running";
            case STOPPED, PREEMPTED, FAILED, GONE -> "retrying";
        };
    }

    private static String desiredStatusOf(MachineLine line) {
        if (line.rental().wanted() == Rental.Wanted.DELETED) {
            return "TERMINATED";
        }
        return line.mayBeStopped() ? "RUNNING" : "EXITED";
    }
}

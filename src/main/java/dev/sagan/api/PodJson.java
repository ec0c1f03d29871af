package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.compute.Job;
import dev.sagan.compute.Rental;
import dev.sagan.compute.RentedGpus;
import dev.sagan.inbox.Label;
import dev.sagan.inbox.MachineLine;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Machines on RunPod, in the shapes that the API's contract gives pods. */
final class PodJson {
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
            @Nullable Double experimentProgressPct) {

        static ActivePod of(MachineLine line, @Nullable UUID agentRunId) {
            Rental rental = line.rental();
            Optional<RentedGpus> gpus = RentedGpus.of(rental);
            Label label = line.label();
            Job job = line.job();
            boolean stays = line.mayBeStopped();
            return new ActivePod(
                    rental.id(),
                    rental.providerId(),
                    label == null ? "/machines" : label.href(),
                    rental.account(),
                    rental.name(),
                    stays ? status(rental.state()) : "stop_requested",
                    stays ? "RUNNING" : "EXITED",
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
                    job == null ? null : job.signs().progressPct());
        }

        private static String status(Rental.State state) {
            return switch (state) {
                case REQUESTED, STARTING -> "deploying";
                case RUNNING -> "running";
                case STOPPED, PREEMPTED, FAILED, GONE -> "retrying";
            };
        }
    }

    /** The rate is that of Sagan's own machines. */
    record PodAccount(
            String account,
            String label,
            BigDecimal currentSpendPerHr,
            Instant fetchedAt,
            @Nullable String error) {}

    record ActivePods(List<ActivePod> pods, List<PodAccount> accounts, Instant generatedAt) {}

    record StoppedPods(boolean ok, int podCount) {}
}

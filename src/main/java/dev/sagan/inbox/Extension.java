package dev.sagan.inbox;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.compute.Hardware;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobState;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * More time for a running job, as it is offered in one tap.
 *
 * @param machineId null if it has none
 * @param usdPerHour what its machine costs; zero if it has none
 */
public record Extension(Job job, @Nullable UUID machineId, BigDecimal usdPerHour) {
    private static final Duration SHORTEST = Duration.ofMinutes(30);

    /** Null unless it runs. */
    public static @Nullable Duration timeLeft(Job job) {
        Instant started = job.startedAt();
        if (started == null || job.state() != JobState.RUNNING || job.stopRequestedAt() != null) {
            return null;
        }
        Duration left = Duration.between(Instant.now(), started.plus(job.deadline()));
        return left.isNegative() ? Duration.ZERO : left;
    }

    /** A quarter of its planned time, which is enough to lift the warning. */
    public Duration time() {
        Duration quarter = job.launch().deadline().dividedBy(4).truncatedTo(ChronoUnit.MINUTES);
        return quarter.compareTo(SHORTEST) < 0 ? SHORTEST : quarter;
    }

    public BigDecimal mostUsd() {
        return Hardware.cost(usdPerHour, time());
    }

    /** Jobs that share a pod keep it for the longest of their times, not for the sum. */
    public static BigDecimal mostUsdOfAll(List<Extension> together) {
        return together.stream()
                .collect(Collectors.toMap(
                        each -> requireNonNullElse(each.machineId, each.job.id()), Extension::mostUsd, BigDecimal::max))
                .values()
                .stream()
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}

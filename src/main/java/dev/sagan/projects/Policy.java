package dev.sagan.projects;

import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Amounts;
import dev.sagan.platform.Refusal;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What may happen in a project while its owner is away. A limit that is null does not apply.
 *
 * @param planGpuHours with this or {@code planUsd}, the planner's plans are approved when they are within every limit
 * @param dayGpuHours for all that the policy has approved in the last 24 hours, as is {@code dayUsd}
 * @param planningUsd what agents may spend on one experiment before its plan is approved
 * @param startsFollowUps whether the follow-ups that the proposer marks as small are planned unasked
 */
public record Policy(
        @Nullable BigDecimal planGpuHours,
        @Nullable BigDecimal planUsd,
        @Nullable BigDecimal dayGpuHours,
        @Nullable BigDecimal dayUsd,
        @Nullable BigDecimal planningUsd,
        boolean startsFollowUps) {

    public static final Policy DEFAULT = new Policy(null, null, null, null, BigDecimal.valueOf(50), false);

    public Policy {
        if (Stream.of(planGpuHours, planUsd, dayGpuHours, dayUsd, planningUsd)
                .anyMatch(limit -> limit != null && !Amounts.isSane(limit))) {
            throw Refusal.invalid("A policy's limits are numbers from 0 to a billion.");
        }
        if ((dayGpuHours != null && planGpuHours == null) || (dayUsd != null && planUsd == null)) {
            throw Refusal.invalid("A limit for the day needs a limit for one plan, in the same unit. Set that too.");
        }
    }

    public boolean approvesPlans() {
        return planGpuHours != null || planUsd != null;
    }

    /** "8 GPU-hours a plan, $20.00 a plan, $100.00 a day", or nothing if it approves no plans. */
    public String rule() {
        return Stream.of(
                        limit(planGpuHours, Amounts::gpuHours, "plan"),
                        limit(dayGpuHours, Amounts::gpuHours, "day"),
                        limit(planUsd, Amounts::dollars, "plan"),
                        limit(dayUsd, Amounts::dollars, "day"))
                .flatMap(Optional::stream)
                .collect(joining(", "));
    }

    private static Optional<String> limit(@Nullable BigDecimal amount, Function<BigDecimal, String> words, String per) {
        return Optional.ofNullable(amount).map(words).map(text -> text + " a " + per);
    }
}

package dev.sagan.web.settings;

import dev.sagan.platform.Amounts;
import dev.sagan.projects.Policy;
import org.jspecify.annotations.Nullable;

/** A project's policy, as it was typed. A box that is not ticked is not sent. */
public record PolicyForm(
        @Nullable String planGpuHours,
        @Nullable String planUsd,
        @Nullable String dayGpuHours,
        @Nullable String dayUsd,
        @Nullable String planningUsd,
        @Nullable Boolean startsFollowUps) {
    static PolicyForm of(Policy policy) {
        return new PolicyForm(
                Amounts.typed(policy.planGpuHours()),
                Amounts.typed(policy.planUsd()),
                Amounts.typed(policy.dayGpuHours()),
                Amounts.typed(policy.dayUsd()),
                Amounts.typed(policy.planningUsd()),
                policy.startsFollowUps());
    }

    public boolean isStartingFollowUps() {
        return Boolean.TRUE.equals(startsFollowUps);
    }

    Policy policy() {
        return new Policy(
                Amounts.parse("GPU-hours a plan", planGpuHours),
                Amounts.parse("Dollars a plan", planUsd),
                Amounts.parse("GPU-hours a day", dayGpuHours),
                Amounts.parse("Dollars a day", dayUsd),
                Amounts.parse("The planning cap", planningUsd),
                isStartingFollowUps());
    }
}

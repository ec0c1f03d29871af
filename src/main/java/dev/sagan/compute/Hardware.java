package dev.sagan.compute;

import dev.sagan.plans.Machine;
import dev.sagan.plans.Substitutions;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The machine that a job may have. Part of the seal, and of the job's launch.
 *
 * @param account the first to try, on a back end that has accounts
 * @param usdPerHour the price of the first choice when it was sealed
 * @param maxUsdPerHour that of the dearest machine that the plan allows; no dearer one is taken
 */
public record Hardware(Machine asked, @Nullable String account, BigDecimal usdPerHour, BigDecimal maxUsdPerHour) {
    /** For a job that asks for nothing in particular. */
    static final Hardware PLAIN = new Hardware(
            new Machine(
                    null,
                    0,
                    null,
                    0,
                    0,
                    Machine.CloudType.ALL,
                    null,
                    null,
                    null,
                    null,
                    false,
                    Substitutions.NONE,
                    false,
                    0),
            null,
            BigDecimal.ZERO,
            BigDecimal.ZERO);

    public BigDecimal estimateUsd(Duration estimate) {
        return cost(usdPerHour, estimate);
    }

    /** The dearest machine, slow to start, running to the deadline, and slow to collect. */
    public BigDecimal worstCaseUsd(Duration deadline) {
        return cost(maxUsdPerHour, Rental.STARTING_TIME.plus(deadline).plus(Rental.COLLECTION_TIME));
    }

    public static BigDecimal cost(BigDecimal usdPerHour, Duration time) {
        return usdPerHour
                .multiply(BigDecimal.valueOf(time.toMillis()))
                .divide(BigDecimal.valueOf(Duration.ofHours(1).toMillis()), 8, RoundingMode.HALF_UP);
    }
}

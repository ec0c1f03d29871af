package dev.sagan.compute;

import dev.sagan.plans.Machine;
import dev.sagan.plans.Substitutions;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The machine that a job may have. Part of the seal, and of the job's launch.
 *
 * @param account the first to try, on a back end that has accounts
 * @param usdPerHour the price of the first choice when it was sealed
 * @param maxUsdPerHour that of the dearest machine that the plan allows; no dearer one is taken
 * @param leavesDisk whether a back end that it may run on keeps a disk for it, which only the owner may have deleted
 */
public record Hardware(
        Machine asked, @Nullable String account, BigDecimal usdPerHour, BigDecimal maxUsdPerHour, boolean leavesDisk) {
    /** For a job that asks for nothing in particular. */
    static final Hardware PLAIN = new Hardware(Machine.PLAIN, null, BigDecimal.ZERO, BigDecimal.ZERO, false);

    /** Whether both allow a merged pod, and differ in nothing but size. */
    public boolean mayMergeWith(Hardware other) {
        return Stream.of(asked, other.asked)
                        .allMatch(each -> each.mayMergePods() && each.gpuCount() > 0 && !each.dryRun())
                && resized(0, 0, 0).equals(other.resized(0, 0, 0))
                && Objects.equals(account, other.account);
    }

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

    /** With only what decides which pod is made, and no leave to take fewer GPUs. */
    Machine resized(int gpuCount, int volumeGb, int containerDiskGb) {
        Substitutions swaps = asked.substitutions();
        return new Machine(
                asked.gpuType(),
                gpuCount,
                asked.image(),
                volumeGb,
                containerDiskGb,
                asked.cloudType(),
                asked.dataCenterId(),
                asked.networkVolumeId(),
                null,
                null,
                false,
                new Substitutions(
                        swaps.cloudTypes(),
                        swaps.dataCenterIds(),
                        swaps.gpuTypes(),
                        swaps.minVramGb(),
                        swaps.accounts(),
                        null,
                        List.of()),
                false,
                0);
    }
}

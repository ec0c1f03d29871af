package dev.sagan.compute.runpod;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** RunPod's list prices for a pod's own disks, which its API does not give. A network volume bills with or without a pod. */
final class DiskPrices {
    private static final BigDecimal RUNNING_USD_PER_GB_MONTH = new BigDecimal("0.10");
    private static final BigDecimal STOPPED_USD_PER_GB_MONTH = new BigDecimal("0.20");
    private static final BigDecimal HOURS_PER_MONTH = BigDecimal.valueOf(730);
    private static final int DECIMALS = 6;

    private DiskPrices() {}

    static BigDecimal running(int containerGb, Wire.@Nullable Mounts mounts) {
        return perHour(RUNNING_USD_PER_GB_MONTH, containerGb + volumeGb(mounts));
    }

    static BigDecimal stopped(Wire.@Nullable Mounts mounts) {
        return perHour(STOPPED_USD_PER_GB_MONTH, volumeGb(mounts));
    }

    private static long volumeGb(Wire.@Nullable Mounts mounts) {
        return mounts == null || mounts.persistent() == null
                ? 0
                : mounts.persistent().size();
    }

    private static BigDecimal perHour(BigDecimal usdPerGbMonth, long gb) {
        return usdPerGbMonth.multiply(BigDecimal.valueOf(gb)).divide(HOURS_PER_MONTH, DECIMALS, RoundingMode.HALF_UP);
    }
}

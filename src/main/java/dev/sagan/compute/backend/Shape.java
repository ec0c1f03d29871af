package dev.sagan.compute.backend;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.plans.Machine;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Exactly one kind of machine to ask for. Stored as JSON with its rental.
 *
 * @param gpuType as the plan wrote it, an alias or the provider's id; null for any, or with no GPUs
 * @param cloudType never {@code ALL}
 */
public record Shape(
        String account,
        @Nullable String gpuType,
        int gpuCount,
        Machine.CloudType cloudType,
        @Nullable String dataCenterId,
        @Nullable String image,
        int volumeGb,
        int containerDiskGb,
        @Nullable String networkVolumeId) {

    /** "2 × H100". */
    public String gpus() {
        return gpuCount == 0 ? "CPU only" : gpuCount + " × " + requireNonNullElse(gpuType, "GPU");
    }

    /** "2 × H100, secure cloud, EU-RO-1, account team". */
    public String words() {
        return gpus() + ", " + cloudType.name().toLowerCase(Locale.ROOT) + " cloud"
                + (dataCenterId == null ? "" : ", " + dataCenterId) + ", account " + account;
    }
}

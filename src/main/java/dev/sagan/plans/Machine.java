package dev.sagan.plans;

import org.jspecify.annotations.Nullable;

/**
 * The machine that a job asks for, with defaults resolved.
 *
 * @param gpuType as written: an alias such as {@code H100}, or the provider's id; null for any, or with no GPUs
 * @param networkVolumeId a shared volume that takes the place of a fresh one
 * @param config the plan's own text for it, kept with the run
 * @param image null for the back end's own choice
 */
public record Machine(
        @Nullable String gpuType,
        int gpuCount,
        @Nullable String image,
        int volumeGb,
        int containerDiskGb,
        CloudType cloudType,
        @Nullable String dataCenterId,
        @Nullable String networkVolumeId,
        @Nullable String config,
        @Nullable String wandbProject,
        boolean dryRun,
        Substitutions substitutions,
        boolean mayMergePods,
        int maxGpusPerMergedPod) {

    public enum CloudType {
        ALL,
        SECURE,
        COMMUNITY
    }
}

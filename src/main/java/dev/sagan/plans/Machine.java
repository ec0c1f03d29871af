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
    static final int DEFAULT_VOLUME_GB = 200;
    static final int DEFAULT_CONTAINER_DISK_GB = 50;

    /** For a job that names no hardware. */
    public static final Machine PLAIN = new Machine(
            null,
            0,
            null,
            DEFAULT_VOLUME_GB,
            DEFAULT_CONTAINER_DISK_GB,
            CloudType.ALL,
            null,
            null,
            null,
            null,
            false,
            Substitutions.NONE,
            false,
            0);

    public enum CloudType {
        ALL,
        SECURE,
        COMMUNITY
    }
}

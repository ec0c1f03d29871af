package dev.sagan.plans;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What may take the place of the machine that a job asks for. Each list is in order of preference. Part of the seal.
 *
 * @param minVramGb no GPU with less memory is taken
 * @param minGpuCount null if the count may not fall
 * @param backends other back ends, tried last
 */
public record Substitutions(
        List<Machine.CloudType> cloudTypes,
        List<String> dataCenterIds,
        List<String> gpuTypes,
        int minVramGb,
        List<String> accounts,
        @Nullable Integer minGpuCount,
        List<String> backends) {
    public static final Substitutions NONE =
            new Substitutions(List.of(), List.of(), List.of(), 0, List.of(), null, List.of());
}

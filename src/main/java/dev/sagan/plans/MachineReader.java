package dev.sagan.plans;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Reads the keys of a job that describe a machine. */
final class MachineReader {
    static final List<String> KEYS = List.of(
            "gpuType",
            "gpuCount",
            "image",
            "volumeGb",
            "containerDiskGb",
            "cloudType",
            "dataCenterId",
            "networkVolumeId",
            "config",
            "wandbProject",
            "dryRun",
            "substitution_policy",
            "consolidation");

    private static final String DEFAULT_IMAGE = "runpod/pytorch:2.4.0-py3.11-cuda12.4.1-devel-ubuntu22.04";
    private static final int DEFAULT_MAX_GPUS_PER_MERGED_POD = 8;
    static final List<String> CLOUD_TYPES =
            Arrays.stream(Machine.CloudType.values()).map(Enum::name).toList();

    private MachineReader() {}

    static Optional<Machine> read(Fields fields, String backend) {
        boolean runpod = backend.equals(JobReader.RUNPOD);
        Optional<Integer> gpuCount = fields.wholeNumber("gpuCount", 0);
        List<String> asked = KEYS.stream()
                .filter(key -> !key.equals("wandbProject"))
                .filter(key -> key.equals("gpuCount")
                        ? gpuCount.orElse(0) > 0
                        : fields.optional(key).isPresent())
                .toList();
        if (backend.equals(JobReader.LOCAL)) {
            asked.stream()
                    .filter(key -> !key.equals("gpuCount"))
                    .forEach(key -> fields.refuse(
                            key,
                            "to `backend: local`, which runs on Sagan's own machine as it is. "
                                    + "Remove it, or name another `backend`."));
        }
        if (runpod) {
            if (gpuCount.orElse(1) > 0) {
                fields.required("gpuType", "Name the GPU to rent, such as `gpuType: H100`.");
            }
            fields.required("gpuCount", "Say how many GPUs the pod has, such as `gpuCount: 1`, or 0 for none.");
        }
        return asked.isEmpty() && !runpod ? Optional.empty() : Optional.of(machine(fields, gpuCount, runpod));
    }

    private static Machine machine(Fields fields, Optional<Integer> gpuCount, boolean runpod) {
        Optional<String> gpuType = fields.text("gpuType");
        Optional<Fields> consolidation = fields.optional("consolidation")
                .map(value -> new Fields(value, List.of("may_merge_pods", "merge_target_max_gpus_per_pod")));
        return new Machine(
                gpuType.orElse(null),
                gpuCount.orElse(gpuType.isPresent() ? 1 : 0),
                fields.text("image").orElse(runpod ? DEFAULT_IMAGE : null),
                fields.wholeNumber("volumeGb", 0).orElse(Machine.DEFAULT_VOLUME_GB),
                fields.wholeNumber("containerDiskGb", 1).orElse(Machine.DEFAULT_CONTAINER_DISK_GB),
                fields.optional("cloudType")
                        .flatMap(value -> value.oneOf(CLOUD_TYPES))
                        .map(Machine.CloudType::valueOf)
                        .orElse(Machine.CloudType.ALL),
                fields.text("dataCenterId").orElse(null),
                fields.text("networkVolumeId").orElse(null),
                fields.optional("config")
                        .flatMap(value -> value.isMap() ? Optional.of(asWritten(value)) : value.text())
                        .orElse(null),
                fields.text("wandbProject").orElse(null),
                fields.optional("dryRun").flatMap(Value::flag).orElse(false),
                fields.optional("substitution_policy")
                        .map(SubstitutionReader::read)
                        .orElse(Substitutions.NONE),
                consolidation
                        .flatMap(rules -> rules.optional("may_merge_pods"))
                        .flatMap(Value::flag)
                        .orElse(true),
                consolidation
                        .flatMap(rules -> rules.wholeNumber("merge_target_max_gpus_per_pod", 1))
                        .orElse(DEFAULT_MAX_GPUS_PER_MERGED_POD));
    }

    /** The first line gets back its indentation, so that the text is YAML on its own. */
    private static String asWritten(Value map) {
        int column = map.node().getStartMark().map(mark -> mark.getColumn()).orElse(0);
        String text = map.written().stripTrailing();
        return text.startsWith("{") ? text : (" ".repeat(column) + text).stripIndent();
    }
}

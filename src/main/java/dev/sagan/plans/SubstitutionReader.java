package dev.sagan.plans;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a job's {@code substitution_policy}. */
final class SubstitutionReader {
    private static final List<String> SUBJECTS = List.of(
            "gpuType", "gpuCount", "cloudType", "dataCenterId", "account", "backend", "volumeGb", "containerDiskGb");
    private static final List<String> CHOICE = List.of("allowed", "prefer");

    private SubstitutionReader() {}

    static Substitutions read(Value value) {
        Fields policy = new Fields(value, SUBJECTS);
        Optional<Fields> gpuType = rule(policy, "gpuType", List.of("allowed", "min_vram_gb"));
        Optional<Fields> gpuCount = rule(policy, "gpuCount", List.of("min", "max"));
        // Sagan takes neither more GPUs nor smaller disks than were asked for, so these hold by themselves.
        gpuCount.ifPresent(limits -> limits.wholeNumber("max", 0));
        Stream.of("volumeGb", "containerDiskGb")
                .forEach(disk -> rule(policy, disk, List.of("min")).ifPresent(limits -> limits.wholeNumber("min", 0)));
        return new Substitutions(
                choices(policy, "cloudType", item -> item.oneOf(MachineReader.CLOUD_TYPES)).stream()
                        .map(Machine.CloudType::valueOf)
                        .toList(),
                choices(policy, "dataCenterId", Value::text),
                gpuType.flatMap(limits -> limits.optional("allowed"))
                        .map(Value::names)
                        .orElse(List.of()),
                gpuType.flatMap(limits -> limits.wholeNumber("min_vram_gb", 0)).orElse(0),
                choices(policy, "account", Value::text),
                gpuCount.flatMap(limits -> limits.wholeNumber("min", 1)).orElse(null),
                choices(policy, "backend", Value::text));
    }

    private static Optional<Fields> rule(Fields policy, String subject, List<String> keys) {
        return policy.optional(subject).map(rule -> new Fields(rule, keys));
    }

    /** The preferred ones first. */
    private static List<String> choices(Fields policy, String subject, Function<Value, Optional<String>> read) {
        return rule(policy, subject, CHOICE).stream()
                .flatMap(limits ->
                        Stream.concat(limits.optional("prefer").stream(), limits.optional("allowed").stream()))
                .flatMap(list -> list.items().stream())
                .flatMap(item -> read.apply(item).stream())
                .distinct()
                .toList();
    }
}

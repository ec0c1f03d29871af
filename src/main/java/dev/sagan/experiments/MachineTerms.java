package dev.sagan.experiments;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.compute.Backends;
import dev.sagan.compute.Hardware;
import dev.sagan.plans.Machine;
import dev.sagan.plans.Substitutions;
import dev.sagan.plans.Upload;
import dev.sagan.plans.UploadTarget;
import dev.sagan.platform.Amounts;
import dev.sagan.platform.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a sealed plan says of machines, in the words that every approval card uses. */
public record MachineTerms(SealedPlan plan) {
    /** Whether any job may get a machine that costs money. */
    public boolean rents() {
        return plan.jobs().stream()
                .anyMatch(job ->
                        job.hardware() != null && job.hardware().maxUsdPerHour().signum() > 0);
    }

    /** Whether any job may leave a disk, which the approval can let Sagan delete. */
    public boolean leavesDisks() {
        return plan.jobs().stream()
                .anyMatch(job -> job.hardware() != null && job.hardware().leavesDisk());
    }

    /** Follows "it is" or "they are". */
    public String keptDisks() {
        return rents() ? "kept, and billed for," : "kept";
    }

    public boolean leavesThisMachine() {
        return plan.jobs().stream().anyMatch(job -> !job.backend().equals(Backends.LOCAL));
    }

    public List<String> cautions() {
        List<String> cautions = new ArrayList<>();
        if (rents()) {
            cautions.add("A rented machine can bill while the server is off, past the worst case.");
        }
        mostGpusOfAMergedPod(plan.jobs())
                .ifPresent(
                        most -> cautions.add(
                                "Jobs that find no pod of their own may share one of up to " + most
                                        + " GPUs, within the worst case, unless the plan says consolidation: {may_merge_pods: false}."));
        if (plan.runsAgentsCode() && leavesThisMachine()) {
            cautions.add(
                    "On another machine, the agent's code runs in no sandbox, with all that its login there may do.");
        }
        return cautions;
    }

    /** The first choice, what may take its place, the uploads and the secrets. Empty for a job that asks for nothing. */
    public static List<String> of(SealedPlan.SealedJob job) {
        List<String> lines = new ArrayList<>(job.hardware() == null ? List.of() : choices(job.hardware()));
        job.uploads().forEach(upload -> lines.add(upload(upload)));
        if (!job.secrets().isEmpty()) {
            lines.add("Gets the secrets " + String.join(", ", job.secrets()) + ", which its code can read and send");
        }
        return lines;
    }

    /** Empty if no two of the jobs could share one. */
    static OptionalInt mostGpusOfAMergedPod(List<SealedPlan.SealedJob> jobs) {
        Map<Hardware, Long> counts = jobs.stream()
                .flatMap(job -> Stream.ofNullable(job.hardware()))
                .filter(hardware -> hardware.maxUsdPerHour().signum() > 0)
                .collect(Collectors.groupingBy(hardware -> hardware, Collectors.counting()));
        return counts.keySet().stream()
                .filter(one -> counts.entrySet().stream()
                        .anyMatch(other ->
                                (other.getValue() > 1 || !other.getKey().equals(one))
                                        && one.mayMergeWith(other.getKey())
                                        && one.asked().gpuCount()
                                                        + other.getKey().asked().gpuCount()
                                                <= one.asked().maxGpusPerMergedPod()))
                .mapToInt(hardware -> hardware.asked().maxGpusPerMergedPod())
                .max();
    }

    private static String upload(Upload upload) {
        return "Uploads " + upload.output() + " to "
                + (UploadTarget.of(upload.to()) instanceof UploadTarget.Store
                        ? "Sagan's own bucket"
                        : upload.to() + ", for all who can read there");
    }

    private static List<String> choices(Hardware hardware) {
        List<String> lines = new ArrayList<>(List.of(firstChoice(hardware)));
        List<String> swaps = substitutes(hardware.asked());
        if (!swaps.isEmpty()) {
            boolean dearer = hardware.maxUsdPerHour().compareTo(hardware.usdPerHour()) > 0;
            lines.add("If there is none: " + String.join("; ", swaps)
                    + (dearer ? "; at up to " + Amounts.dollars(hardware.maxUsdPerHour()) + " an hour" : ""));
        }
        if (hardware.asked().dryRun()) {
            lines.add("A dry run: no machine is made");
        }
        return lines;
    }

    private static String firstChoice(Hardware hardware) {
        Machine asked = hardware.asked();
        boolean priced = hardware.usdPerHour().signum() > 0;
        return Stream.of(
                        asked.gpuCount() == 0
                                ? "CPU only"
                                : asked.gpuCount() + " × " + requireNonNullElse(asked.gpuType(), "GPU"),
                        priced ? Amounts.dollars(hardware.usdPerHour()) + " an hour" : null,
                        priced ? cloud(asked.cloudType()) : null,
                        asked.dataCenterId(),
                        priced && hardware.account() != null ? "account " + hardware.account() : null,
                        asked.networkVolumeId() == null ? null : "volume " + asked.networkVolumeId(),
                        asked.image() == null ? null : "image " + asked.image())
                .filter(Objects::nonNull)
                .collect(joining(", "));
    }

    private static List<String> substitutes(Machine asked) {
        Substitutions allowed = asked.substitutions();
        return Stream.of(
                        anyOf(
                                "",
                                allowed.cloudTypes().stream()
                                        .map(MachineTerms::cloud)
                                        .toList()),
                        anyOf("in ", allowed.dataCenterIds()),
                        anyOf("", allowed.gpuTypes())
                                .map(types -> types
                                        + (allowed.minVramGb() > 0
                                                ? " with " + allowed.minVramGb() + " GB or more"
                                                : "")),
                        Optional.ofNullable(allowed.minGpuCount())
                                .filter(least -> least < asked.gpuCount())
                                .map(least -> "as few as " + Texts.count(least, "GPU")),
                        anyOf("account ", allowed.accounts()),
                        anyOf("on ", allowed.backends()))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> anyOf(String prefix, List<String> choices) {
        return choices.isEmpty() ? Optional.empty() : Optional.of(prefix + String.join(" or ", choices));
    }

    private static String cloud(Machine.CloudType type) {
        return (type == Machine.CloudType.ALL ? "any" : type.name().toLowerCase(Locale.ROOT)) + " cloud";
    }
}

package dev.sagan.experiments;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.sagan.compute.Hardware;
import dev.sagan.plans.Limits;
import dev.sagan.plans.Prediction;
import dev.sagan.plans.Upload;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that an approval covers. Its JSON is what a seal hashes and what jobs are launched from, so a later change to the
 * project, the repository or a default changes nothing that was approved. Add to these records; never rename.
 *
 * @param sourceSha256 the base commit's files, in the store
 * @param inputs by the path that the plan gives
 * @param workKind infra or survey, for a plan that ends in a branch or a report; null for one that launches jobs
 */
public record SealedPlan(
        int formatVersion,
        String planSha256,
        Route route,
        String baseCommit,
        String sourceSha256,
        @Nullable String setupCommand,
        @Nullable String checkCommand,
        List<String> readOnlyFolders,
        List<String> allowedHosts,
        SortedMap<String, SealedInput> inputs,
        List<SealedJob> jobs,
        List<SealedPrediction> predictions,
        SealedCost cost,
        Limits budget,
        @JsonInclude(JsonInclude.Include.NON_NULL) Details.@Nullable Kind workKind,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<SealedGate> gates,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Repeat repeats) {

    /** The run that a rerun repeats, the number of its experiment, and whether an agent wrote its code. */
    public record Repeat(UUID runId, int experiment, boolean agentsCode) {}

    /** If so, it runs in the sandbox, though in a rerun no agent is at work. */
    public boolean runsAgentsCode() {
        return route == Route.AGENT || (repeats != null && repeats.agentsCode());
    }

    public Optional<SealedGate> gateOf(String job) {
        return gates.stream().filter(gate -> gate.job().equals(job)).findFirst();
    }

    public boolean launchesJobs() {
        return workKind == null;
    }

    /** The rows of a matrix, which differ only in their variables: each of those with all the values that it takes. */
    public record JobGroup(SealedJob first, int count, Map<String, Set<String>> values) {}

    public List<JobGroup> jobGroups() {
        return jobs.stream()
                .collect(Collectors.groupingBy(SealedJob::name, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(rows -> {
                    Map<String, Set<String>> values = new LinkedHashMap<>();
                    rows.forEach(row -> row.variables()
                            .forEach((name, value) -> values.computeIfAbsent(name, absent -> new LinkedHashSet<>())
                                    .add(value)));
                    return new JobGroup(rows.getFirst(), rows.size(), values);
                })
                .toList();
    }

    /**
     * A file, or a folder as a tar, as it was when the plan was proposed.
     *
     * @param commit what a Hub revision stood for, or what made an earlier experiment's output
     */
    public record SealedInput(
            String sha256,
            long bytes,
            boolean folder,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String commit) {}

    /** A job of the plan with its defaults resolved. Its inputs map a name to a key of {@link SealedPlan#inputs}. */
    public record SealedJob(
            String name,
            @Nullable Integer index,
            String backend,
            String command,
            Map<String, String> variables,
            Map<String, String> env,
            Map<String, String> inputs,
            List<String> needs,
            List<String> outputs,
            long deadlineSeconds,
            @Nullable Hardware hardware,
            List<String> checkpoints,
            List<String> secrets,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long estimatedMinutes,

            @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
            List<Upload> uploads) {

        public String label() {
            return index == null ? name : name + "/" + index;
        }
    }

    /** The defaults of a prediction, resolved. The rest of it is in the plan's text. */
    public record SealedPrediction(String id, String interval, double level, int maxMissing) {
        public static SealedPrediction of(Prediction prediction) {
            return new SealedPrediction(
                    prediction.id(),
                    prediction.interval().name().toLowerCase(Locale.ROOT),
                    prediction.level(),
                    prediction.maxMissing());
        }
    }

    public record SealedCost(
            double gpuHours, double worstCaseGpuHours, BigDecimal estimateUsd, BigDecimal worstCaseUsd) {}
}

package dev.sagan.results;

import dev.sagan.compute.JobLink;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to repeat a result, from stored facts alone. A null or an empty list is shown as "n/a".
 *
 * @param followUps those that have verdicts, oldest first
 */
public record Reproducibility(Block run, List<FollowUpBlock> followUps) {
    /** All but the outputs is null or empty unless Sagan ran the jobs. */
    public record Block(
            @Nullable UUID runId,
            List<OutputFile> outputs,
            List<InputFile> inputs,
            List<JobLink> links,
            @Nullable Compute compute,
            @Nullable Code code) {}

    public record FollowUpBlock(int number, String title, Block run) {}

    /**
     * A verified output.
     *
     * @param path relative to the repository's root
     * @param predictions those that read it, and so the figure too
     */
    public record OutputFile(
            UUID artifactId, String job, String path, long bytes, String sha256, List<String> predictions) {}

    /** The source is as the plan writes it, but only the last name of a path outside the repository. */
    public record InputFile(
            String source,
            long bytes,
            String sha256,
            @Nullable String commit) {}

    /**
     * Times are those of the tries that succeeded; the costs count every try.
     *
     * @param apiUsd what the jobs reported of their own spending
     */
    public record Compute(
            long seconds, double gpuHours, BigDecimal machineUsd, BigDecimal apiUsd, List<Setting> settings) {}

    /**
     * Jobs of one name that ran on alike machines.
     *
     * @param machines the names of the pods, or else of the hosts
     * @param packages the versions of Python and its packages
     */
    public record Setting(
            String job,
            int jobs,
            long seconds,
            String backend,
            @Nullable String gpus,
            @Nullable String driver,
            @Nullable String image,
            @Nullable String system,
            List<String> machines,
            Map<String, String> packages) {}

    /** {@code baseCommit} is what an agent started from, and null for the owner's own code. */
    public record Code(
            String commit,
            @Nullable String baseCommit,
            String seal,
            int planVersion,
            String planHref,
            @Nullable String setup,
            List<JobCommand> commands) {}

    /**
     * What one job of the plan runs.
     *
     * @param scripts the files that the command names, by their endings, as are the configs
     * @param variables each of {@code env} and {@code matrix}, with all the values that it takes
     */
    public record JobCommand(
            String job,
            String command,
            List<String> scripts,
            List<String> configs,
            Map<String, List<String>> variables) {}
}

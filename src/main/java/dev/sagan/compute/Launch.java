package dev.sagan.compute;

import dev.sagan.plans.OutputPattern;
import dev.sagan.plans.Upload;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Exactly what a job runs. Stored as JSON with the job.
 *
 * @param seal the hash of the approval that allows it
 * @param variables its matrix variables, which {@code environment} also holds
 * @param confined whether an agent wrote the code, which then runs in the sandbox
 * @param secrets only their names
 */
public record Launch(
        UUID projectId,
        String seal,
        String commit,
        String sourceSha256,
        @Nullable String setup,
        String command,
        Map<String, String> variables,
        Map<String, String> environment,
        List<Input> inputs,
        List<String> outputs,
        long deadlineSeconds,
        boolean confined,
        List<String> readOnlyFolders,
        List<String> allowedHosts,
        @Nullable Hardware hardware,
        List<String> checkpoints,
        List<String> secrets,
        List<Upload> uploads) {

    /** A blob that the job finds at {@code $SAGAN_INPUTS/<path>}; a tar is unpacked into a folder of that name. */
    public record Input(String path, String sha256, boolean tar) {}

    public int gpuCount() {
        return hardware == null ? 0 : hardware.asked().gpuCount();
    }

    /** Its project's cache, under a back end's folder. What an agent's code leaves there stays apart. */
    public String cacheFolder() {
        return (confined ? "agent-cache/" : "cache/") + projectId;
    }

    public Duration deadline() {
        return Duration.ofSeconds(deadlineSeconds);
    }

    public List<OutputPattern> outputPatterns() {
        return outputs.stream().map(OutputPattern::of).toList();
    }

    public List<OutputPattern> checkpointPatterns() {
        return checkpoints.stream().map(OutputPattern::of).toList();
    }
}

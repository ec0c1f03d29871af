package dev.sagan.results;

import dev.sagan.artifacts.Artifact;
import dev.sagan.compute.Job;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Where an output came from: the try that wrote it, and all that this try was given. */
public record Lineage(
        Artifact artifact,
        Job job,
        List<Input> inputs,
        @Nullable String uploadedTo) {
    /**
     * What the job found at {@code $SAGAN_INPUTS/<name>}.
     *
     * @param source as the plan writes it; null for the output of a job that it needs
     * @param commit what a Hub revision stood for, or what made an earlier experiment's output
     * @param artifactId the output that it is, if it is a single one
     */
    public record Input(
            String name,
            @Nullable String source,
            String sha256,
            @Nullable String commit,
            @Nullable UUID artifactId) {}
}

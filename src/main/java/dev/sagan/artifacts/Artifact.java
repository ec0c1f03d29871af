package dev.sagan.artifacts;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A stored output of a job.
 *
 * @param path where the job wrote it, relative to the repository's root
 * @param problem why it is unusable
 */
public record Artifact(
        UUID id,
        UUID experimentId,
        UUID runId,
        UUID jobId,
        String path,
        String sha256,
        long bytes,
        ArtifactStatus status,
        @Nullable String problem,
        Instant createdAt) {}

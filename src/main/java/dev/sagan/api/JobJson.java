package dev.sagan.api;

import dev.sagan.artifacts.Artifact;
import dev.sagan.artifacts.ArtifactStatus;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobFailure;
import dev.sagan.compute.JobKind;
import dev.sagan.compute.JobState;
import dev.sagan.compute.Launch;
import dev.sagan.compute.RanOn;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What the routes for jobs and outputs take and send. */
public final class JobJson {
    private JobJson() {}

    /** One try of one job. Its label is {@code train}, or {@code train/3} in a matrix. */
    public record JobView(
            UUID id,
            UUID experimentId,
            UUID runId,
            int round,
            String label,
            JobKind kind,
            String backend,
            JobState state,
            String commit,
            String seal,
            String command,
            Map<String, String> variables,
            Job.Signs signs,
            Job.Placing placing,
            @Nullable Integer exitCode,
            @Nullable JobFailure failure,
            @Nullable RanOn ranOn,
            @Nullable Instant startedAt,
            @Nullable Instant endedAt) {
        static JobView of(Job job) {
            Launch launch = job.launch();
            return new JobView(
                    job.id(),
                    job.scopeId(),
                    job.runId(),
                    job.round(),
                    job.label(),
                    job.name().kind(),
                    job.backend(),
                    job.state(),
                    launch.commit(),
                    launch.seal(),
                    launch.command(),
                    launch.variables(),
                    job.signs(),
                    job.placing(),
                    job.exitCode(),
                    job.failure(),
                    job.ranOn(),
                    job.startedAt(),
                    job.endedAt());
        }
    }

    public record JobList(List<JobView> jobs) {}

    public record OneJob(JobView job) {}

    /** A stored output. Its bytes are at {@code uri}, on this server. */
    public record ArtifactView(
            UUID id,
            UUID experimentId,
            UUID runId,
            @Nullable UUID agentRunId,
            @Nullable UUID podLifecycleId,
            String kind,
            String uri,
            ArtifactStatus status,
            @Nullable ObjectNode metadata,
            @Nullable Instant verifiedAt,
            UUID jobId,
            String job,
            String path,
            long bytes,
            String sha256,
            @Nullable String problem,
            Instant createdAt,
            Instant updatedAt) {
        static ArtifactView of(Artifact artifact, Job job) {
            Instant stored = artifact.createdAt();
            return new ArtifactView(
                    artifact.id(),
                    artifact.experimentId(),
                    artifact.runId(),
                    null,
                    null,
                    "output",
                    "/api/artifacts/" + artifact.id() + "/content",
                    artifact.status(),
                    null,
                    artifact.status() == ArtifactStatus.VERIFIED ? stored : null,
                    job.id(),
                    job.label(),
                    artifact.path(),
                    artifact.bytes(),
                    artifact.sha256(),
                    artifact.problem(),
                    stored,
                    stored);
        }
    }

    public record OutputList(List<ArtifactView> outputs) {}
}

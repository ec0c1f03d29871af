package dev.sagan.mcp;

import static dev.sagan.mcp.Tool.Effect.READS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.sagan.agents.AgentRun;
import dev.sagan.artifacts.Artifact;
import dev.sagan.artifacts.Artifacts;
import dev.sagan.artifacts.BlobStore;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobState;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Secrets;
import dev.sagan.timeline.EntityKind;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lets a run read the logs and outputs of its own experiment's jobs. */
@Component
class RunJobTools implements RunTool.Source {
    private static final String JOB = "From list_jobs: train, or train/3 in a matrix.";
    private static final int JOBS_IN_PAGE = 25;
    private static final int OUTPUTS_LISTED = 20;
    private static final int USUAL_BYTES = 8000;
    private static final int MOST_BYTES = 40_000;
    // Read on each side of a part, so that a secret across its edge is still recognised.
    private static final int MARGIN_BYTES = 8192;

    record Paging(
            @JsonPropertyDescription("How many to skip, for the next page.") @Min(0) @Nullable
            Integer offset) {}

    record LogTail(
            @JsonPropertyDescription(JOB + " If left out: the job that failed, or else the last.") @Nullable
            String job,

            @JsonPropertyDescription("About how much to read; 4000 if left out.") @Min(1) @Max(MOST_BYTES) @Nullable
            Integer bytes) {}

    record OutputPart(
            @JsonPropertyDescription(JOB) String job,

            @JsonPropertyDescription("As list_jobs gives it.")
            String path,

            @JsonPropertyDescription("The byte to start at; 0 if left out.") @Min(0) @Nullable
            Integer offset,

            @JsonPropertyDescription("How much to read; 8000 if left out.") @Min(1) @Max(MOST_BYTES) @Nullable
            Integer bytes) {}

    record OutputRow(String path, long bytes, @Nullable String problem) {}

    record JobRow(
            String job,
            JobState state,
            List<OutputRow> outputs,
            @Nullable Integer moreOutputs) {}

    record JobRows(List<JobRow> jobs, @Nullable Integer nextOffset) {}

    record Part(long bytesInAll, @Nullable Long nextOffset, String text) {}

    private final Experiments experiments;
    private final LatestRuns latest;
    private final Artifacts artifacts;
    private final BlobStore blobs;
    private final Secrets secrets;

    RunJobTools(Experiments experiments, LatestRuns latest, Artifacts artifacts, BlobStore blobs, Secrets secrets) {
        this.experiments = experiments;
        this.latest = latest;
        this.artifacts = artifacts;
        this.blobs = blobs;
        this.secrets = secrets;
    }

    @Override
    public List<RunTool<?>> tools() {
        return List.of(
                new RunTool<>(
                        "list_jobs",
                        READS,
                        Paging.class,
                        this::list,
                        "List the jobs of your experiment's latest run, each with its state and its stored outputs."),
                new RunTool<>(
                        "read_job_log",
                        READS,
                        LogTail.class,
                        (run, tail) -> latest.log(experimentOf(run), tail.job(), tail.bytes()),
                        "Read the end of the log of one of your experiment's jobs."),
                new RunTool<>(
                        "read_output",
                        READS,
                        OutputPart.class,
                        this::read,
                        "Read part of a text file that one of your experiment's jobs wrote, as it was stored."));
    }

    private Experiment experimentOf(AgentRun run) {
        if (run.scope().kind() != EntityKind.EXPERIMENT) {
            throw Refusal.invalid("You do not work for an experiment, so there are no jobs to read.");
        }
        return experiments.get(run.scope().id());
    }

    private JobRows list(AgentRun run, Paging paging) {
        Experiment experiment = experimentOf(run);
        List<Job> jobs = latest.lastTries(experiment);
        List<Artifact> stored = artifacts.ofExperiment(experiment.id());
        int offset = requireNonNullElse(paging.offset(), 0);
        return new JobRows(
                jobs.stream()
                        .skip(offset)
                        .limit(JOBS_IN_PAGE)
                        .map(job -> row(job, outputsOf(job, stored)))
                        .toList(),
                jobs.size() - offset > JOBS_IN_PAGE ? offset + JOBS_IN_PAGE : null);
    }

    private static JobRow row(Job job, List<Artifact> outputs) {
        return new JobRow(
                job.label(),
                job.state(),
                outputs.stream()
                        .limit(OUTPUTS_LISTED)
                        .map(output -> new OutputRow(output.path(), output.bytes(), output.problem()))
                        .toList(),
                outputs.size() > OUTPUTS_LISTED ? outputs.size() - OUTPUTS_LISTED : null);
    }

    private static List<Artifact> outputsOf(Job job, List<Artifact> stored) {
        return stored.stream().filter(output -> output.jobId().equals(job.id())).toList();
    }

    private Part read(AgentRun run, OutputPart part) {
        Experiment experiment = experimentOf(run);
        Artifact output =
                outputsOf(latest.chosenJob(experiment, part.job()), artifacts.ofExperiment(experiment.id())).stream()
                        .filter(stored -> stored.path().equals(part.path()))
                        .findFirst()
                        .orElseThrow(() -> Refusal.notFound(
                                "Job " + part.job() + " has no output \"" + part.path() + "\". See list_jobs."));
        long from = Math.min(requireNonNullElse(part.offset(), 0), output.bytes());
        long to = Math.min(from + requireNonNullElse(part.bytes(), USUAL_BYTES), output.bytes());
        String text = masked(output, from, (int) (to - from));
        if (text.indexOf('\0') >= 0) {
            throw Refusal.invalid(part.path() + " is not UTF-8 text, so it cannot be read here.");
        }
        return new Part(output.bytes(), to < output.bytes() ? to : null, text);
    }

    private String masked(Artifact output, long from, int length) {
        int before = (int) Math.min(from, MARGIN_BYTES);
        try (InputStream bytes = blobs.open(output.sha256(), from - before)) {
            return new String(
                    secrets.redactor().mask(bytes.readNBytes(before + length + MARGIN_BYTES)), before, length, UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

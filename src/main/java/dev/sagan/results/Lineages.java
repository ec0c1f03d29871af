package dev.sagan.results;

import static java.util.Objects.requireNonNull;

import dev.sagan.artifacts.Artifact;
import dev.sagan.artifacts.ArtifactStatus;
import dev.sagan.artifacts.Artifacts;
import dev.sagan.artifacts.Uploads;
import dev.sagan.compute.Job;
import dev.sagan.compute.Jobs;
import dev.sagan.compute.Launch;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Runs;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.experiments.Seals;
import dev.sagan.plans.InputSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

@Service
public class Lineages {
    private final Artifacts artifacts;
    private final Jobs jobs;
    private final Runs runs;
    private final Seals seals;
    private final Experiments experiments;
    private final Uploads uploads;

    Lineages(Artifacts artifacts, Jobs jobs, Runs runs, Seals seals, Experiments experiments, Uploads uploads) {
        this.artifacts = artifacts;
        this.jobs = jobs;
        this.runs = runs;
        this.seals = seals;
        this.experiments = experiments;
        this.uploads = uploads;
    }

    public Lineage of(UUID artifactId) {
        Artifact artifact = artifacts.get(artifactId);
        Job job = jobs.get(artifact.jobId());
        SealedPlan plan = seals.get(runs.get(job.runId()).requirePin().sealId()).plan();
        Map<String, String> sources = plan.jobs().stream()
                .filter(planned -> planned.label().equals(job.label()))
                .findFirst()
                .map(SealedPlan.SealedJob::inputs)
                .orElse(Map.of());
        Map<Output, UUID> ownOutputs = outputsOf(artifact.experimentId());
        List<Lineage.Input> inputs = new ArrayList<>();
        for (Launch.Input input : job.launch().inputs()) {
            String source = sources.get(input.path());
            inputs.add(
                    source == null
                            ? new Lineage.Input(
                                    input.path(),
                                    null,
                                    input.sha256(),
                                    null,
                                    ownOutputs.get(new Output(input.path(), input.sha256())))
                            : named(
                                    input.path(),
                                    source,
                                    requireNonNull(plan.inputs().get(source))));
        }
        inputs.sort(Comparator.comparing(Lineage.Input::name));
        return new Lineage(
                artifact,
                job,
                inputs,
                uploads.addressOf(job.id(), artifact.path()).orElse(null));
    }

    private Lineage.Input named(String name, String source, SealedPlan.SealedInput pinned) {
        UUID artifactId = InputSource.of(source) instanceof InputSource.EarlierOutput(int number, String path)
                ? outputsOf(experiments.byNumber(number).id()).get(new Output(path, pinned.sha256()))
                : null;
        return new Lineage.Input(name, source, pinned.sha256(), pinned.commit(), artifactId);
    }

    /** Where several runs wrote the same bytes under one name, the latest. */
    private Map<Output, UUID> outputsOf(UUID experimentId) {
        Map<UUID, String> labels =
                jobs.ofExperiment(experimentId).stream().collect(Collectors.toMap(Job::id, Job::label));
        return artifacts.ofExperiment(experimentId).stream()
                .filter(artifact -> artifact.status() == ArtifactStatus.VERIFIED)
                .collect(Collectors.toMap(
                        artifact -> new Output(labels.get(artifact.jobId()) + "/" + artifact.path(), artifact.sha256()),
                        Artifact::id,
                        (earlier, later) -> later));
    }

    private record Output(String labelAndPath, String sha256) {}
}

package dev.sagan.results;

import dev.sagan.artifacts.Artifact;
import dev.sagan.artifacts.ArtifactStatus;
import dev.sagan.artifacts.Artifacts;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobKind;
import dev.sagan.compute.Jobs;
import dev.sagan.experiments.FollowUps;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.experiments.Run;
import dev.sagan.experiments.Runs;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Seals;
import dev.sagan.plans.Plan;
import dev.sagan.platform.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

@Service
public class RunReports {
    private final Seals seals;
    private final PlanVersions plans;
    private final Runs runs;
    private final Jobs jobs;
    private final Artifacts artifacts;
    private final Verdicts verdicts;
    private final FollowUps followUps;
    private final GateDecisions gates;

    RunReports(
            Seals seals,
            PlanVersions plans,
            Runs runs,
            Jobs jobs,
            Artifacts artifacts,
            Verdicts verdicts,
            FollowUps followUps,
            GateDecisions gates) {
        this.seals = seals;
        this.plans = plans;
        this.runs = runs;
        this.jobs = jobs;
        this.artifacts = artifacts;
        this.verdicts = verdicts;
        this.followUps = followUps;
        this.gates = gates;
    }

    /** The run under the experiment's latest seal, if it has begun. */
    public Optional<RunReport> current(UUID experimentId) {
        return seals.latest(experimentId).flatMap(runs::under).flatMap(this::of);
    }

    /** Empty unless Sagan ran its jobs. */
    public Optional<RunReport> behind(CleanResult result) {
        return Optional.ofNullable(result.source().runId()).map(runs::get).flatMap(this::of);
    }

    /** Refuses a run that has no verdicts. */
    public RunReport finished(UUID runId) {
        return of(runs.get(runId))
                .filter(report -> report.run().completedAt() != null)
                .orElseThrow(() -> Refusal.conflict(
                        "no_verdicts", "Sagan has not taken this run to its verdicts. Name one that has finished."));
    }

    /** Oldest first. */
    public List<FollowUpReport> ofFollowUps(UUID parentId) {
        return followUps.ofParent(parentId).stream()
                .map(followUp -> new FollowUpReport(
                        followUp,
                        followUp.hasEnded()
                                ? current(followUp.child().id())
                                        .filter(report -> !report.findings().isEmpty())
                                        .orElse(null)
                                : null))
                .toList();
    }

    /** Empty for a run that Sagan did not launch. */
    public Optional<RunReport> of(Run run) {
        if (run.pin() == null) {
            return Optional.empty();
        }
        Seal seal = seals.get(run.pin().sealId());
        List<Job> planned = jobs.lastTries(run.id()).values().stream()
                .filter(job -> job.name().kind() == JobKind.PLANNED)
                .toList();
        Map<UUID, List<Artifact>> verified = artifacts.ofRun(run.id()).stream()
                .filter(artifact -> artifact.status() == ArtifactStatus.VERIFIED)
                .collect(Collectors.groupingBy(Artifact::jobId));
        List<RunReport.Output> outputs = planned.stream()
                .flatMap(job -> verified.getOrDefault(job.id(), List.of()).stream()
                        .map(artifact -> new RunReport.Output(job, artifact)))
                .toList();
        Plan plan = plans.get(run.experimentId(), seal.planVersion()).parse();
        return Optional.of(new RunReport(
                run, seal, plan, planned, outputs, verdicts.of(run.id()), earlierRuns(run), gates.of(seal, run)));
    }

    private List<RunReport.EarlierRun> earlierRuns(Run run) {
        return runs.of(run.experimentId()).reversed().stream()
                .takeWhile(other -> !other.id().equals(run.id()))
                .filter(other -> other.pin() != null && other.completedAt() != null)
                .map(other -> {
                    int version = seals.get(other.requirePin().sealId()).planVersion();
                    return new RunReport.EarlierRun(
                            version,
                            other.requirePin().commit(),
                            plans.get(run.experimentId(), version).parse().predictions(),
                            verdicts.of(other.id()));
                })
                .toList();
    }
}

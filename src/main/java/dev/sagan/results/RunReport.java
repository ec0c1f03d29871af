package dev.sagan.results;

import dev.sagan.artifacts.Artifact;
import dev.sagan.compute.Job;
import dev.sagan.evidence.Finding;
import dev.sagan.experiments.Run;
import dev.sagan.experiments.Seal;
import dev.sagan.plans.DataSources;
import dev.sagan.plans.Plan;
import dev.sagan.plans.Prediction;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The stored facts of one run, from its seal to its verdicts.
 *
 * @param jobs the last try of each of the plan's jobs that has been submitted
 * @param outputs the verified outputs of those jobs
 * @param findings empty until the run has been verified
 * @param earlier the experiment's runs that were completed before this one, oldest first
 */
public record RunReport(
        Run run,
        Seal seal,
        Plan plan,
        List<Job> jobs,
        List<Output> outputs,
        List<Finding> findings,
        List<EarlierRun> earlier,
        RunGates gates) {
    public record Output(Job job, Artifact artifact) {}

    public record EarlierRun(int planVersion, String commit, List<Prediction> predictions, List<Finding> findings) {}

    /** Whether a prediction was added, changed or dropped after the owner could have seen verdicts. */
    public boolean isExploratory() {
        return !earlier.isEmpty() && !earlier.getFirst().predictions().equals(plan.predictions());
    }

    /** With the outputs of these jobs alone. */
    public RunReport readingOnly(List<String> jobNames) {
        List<Output> theirs = outputs.stream()
                .filter(output -> jobNames.contains(output.job().name().name()))
                .toList();
        return new RunReport(run, seal, plan, jobs, theirs, findings, earlier, gates);
    }

    /** The jobs whose outputs it reads. */
    List<Job> jobsReadBy(Prediction prediction) {
        Set<String> names = DataSources.of(prediction, plan.jobs()).possible();
        return outputs.stream()
                .filter(output -> names.contains(output.job().name().name())
                        && prediction.data().matches(output.artifact().path()))
                .map(Output::job)
                .distinct()
                .toList();
    }

    public String commit() {
        return run.requirePin().commit();
    }

    public Prediction predictionOf(Finding finding) {
        return plan.predictions().stream()
                .filter(prediction -> prediction.id().equals(finding.id()))
                .findFirst()
                .orElseThrow();
    }

    public List<Finding> findingsOf(Prediction prediction) {
        return findings.stream()
                .filter(finding -> finding.id().equals(prediction.id()))
                .toList();
    }

    /** The first prediction that is no gate for another. The plan fixes it, so no outcome can pick the headline. */
    public Optional<Prediction> primary() {
        return plan.predictions().stream()
                .filter(candidate -> !isPilot(candidate))
                .filter(candidate -> plan.predictions().stream()
                        .noneMatch(other -> other.requires().contains(candidate.id())))
                .findFirst();
    }

    /** Whether it holds back jobs that another prediction is about. */
    private boolean isPilot(Prediction candidate) {
        Set<String> held = plan.gates().stream()
                .filter(gate -> gate.predictions().contains(candidate.id()))
                .flatMap(gate -> gate.held().jobs().stream())
                .collect(Collectors.toSet());
        return !held.isEmpty()
                && plan.predictions().stream()
                        .anyMatch(other -> DataSources.of(other, plan.jobs()).certain().stream()
                                .anyMatch(held::contains));
    }
}

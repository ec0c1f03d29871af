package dev.sagan.results;

import dev.sagan.experiments.SealedGate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A run's gates, in the plan's order, and what has come of them so far. */
public record RunGates(List<SealedGate> sealed, List<GateDecision> decisions) {
    public static final RunGates NONE = new RunGates(List.of(), List.of());

    public Optional<GateDecision> decisionOn(String job) {
        return decisions.stream().filter(decision -> decision.job().equals(job)).findFirst();
    }

    /** Whether the job has no gate, or one that has opened. */
    public boolean lets(String job) {
        return sealed.stream().noneMatch(gate -> gate.job().equals(job)) || is(job, GateDecision.State.OPENED);
    }

    public List<SealedGate> asked() {
        return sealed.stream()
                .filter(gate -> is(gate.job(), GateDecision.State.ASKED))
                .toList();
    }

    /** The name of each job that will not run, with the reason as a clause. */
    public Map<String, String> skipped() {
        Map<String, String> reasons = new LinkedHashMap<>();
        for (SealedGate gate : sealed) {
            if (is(gate.job(), GateDecision.State.SKIPPED)) {
                String reason = decisionOn(gate.job()).orElseThrow().reason();
                gate.holds()
                        .forEach(job -> reasons.putIfAbsent(
                                job, job.equals(gate.job()) ? reason : "it needs " + gate.job() + ", and " + reason));
            }
        }
        return reasons;
    }

    /** The gates that nothing keeps from being judged, given the names of the jobs that have not succeeded. */
    public List<SealedGate> due(Set<String> unfinished) {
        Set<String> skipped = skipped().keySet();
        return sealed.stream()
                .filter(gate -> decisionOn(gate.job()).isEmpty() && !skipped.contains(gate.job()))
                .filter(gate ->
                        gate.after().stream().allMatch(job -> skipped.contains(job) || !unfinished.contains(job)))
                .toList();
    }

    /** A sentence for each job that was skipped. Empty if none was. */
    public Optional<String> summary() {
        return skipped().entrySet().stream()
                .map(skip -> "Job " + skip.getKey() + " was skipped: " + skip.getValue() + ".")
                .reduce((first, second) -> first + " " + second);
    }

    private boolean is(String job, GateDecision.State state) {
        return decisionOn(job).filter(decision -> decision.state() == state).isPresent();
    }
}

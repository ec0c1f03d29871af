package dev.sagan.api;

import dev.sagan.experiments.SealedGate;
import dev.sagan.results.GateDecision;
import dev.sagan.results.RunGates;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the routes for gates take and send. */
public final class GateJson {
    private GateJson() {}

    /** {@code runId} is null until the run has begun. */
    public record GateList(@Nullable UUID runId, List<GateView> gates) {}

    /**
     * One job's gate, and what has come of it.
     *
     * @param state null until it has been judged
     * @param verdicts those that it was judged on, or that are in while the owner is asked
     */
    public record GateView(
            SealedGate gate,
            GateDecision.@Nullable State state,
            @Nullable String reason,
            List<PredictionResult> verdicts) {
        static GateView of(SealedGate gate, RunGates gates) {
            GateDecision decision = gates.decisionOn(gate.job()).orElse(null);
            if (decision == null) {
                String inherited = gates.skipped().get(gate.job());
                return new GateView(gate, inherited == null ? null : GateDecision.State.SKIPPED, inherited, List.of());
            }
            return new GateView(
                    gate,
                    decision.state(),
                    decision.reason(),
                    decision.findings().stream().map(PredictionResult::of).toList());
        }
    }

    public record GateAnswer(
            @NotNull Boolean goAhead,
            @Size(max = 500) @Nullable String note) {}
}

package dev.sagan.knowledge;

import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Verdict;
import dev.sagan.plans.Prediction;
import dev.sagan.results.CleanResult;
import dev.sagan.results.RunReport;
import dev.sagan.writeups.Confidence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a result's verdicts imply for a belief, supposing that its main prediction is what the belief expects. */
public record Implication(Bearing bearing, BeliefStatus status, Confidence confidence, String why) {

    /**
     * What the rules look at.
     *
     * @param main the verdicts on the main prediction, one for each of its groups; empty if Sagan computed none
     * @param exploratory whether the predictions changed after verdicts had been seen
     * @param confidence the result's own
     */
    record Outcome(
            String prediction,
            List<Verdict> main,
            boolean otherRefuted,
            boolean exploratory,
            @Nullable Confidence confidence) {

        static Outcome of(CleanResult result, @Nullable RunReport report) {
            Prediction primary = report == null ? null : report.primary().orElse(null);
            if (report == null || primary == null) {
                return new Outcome("", List.of(), false, false, null);
            }
            return new Outcome(
                    primary.id(),
                    report.findingsOf(primary).stream().map(Finding::verdict).toList(),
                    report.findings().stream()
                            .anyMatch(finding ->
                                    !finding.id().equals(primary.id()) && finding.verdict() == Verdict.REFUTED),
                    report.isExploratory(),
                    result.text().confidence());
        }

        private long count(Verdict verdict) {
            return main.stream().filter(verdict::equals).count();
        }
    }

    static Implication of(Outcome outcome, BeliefStatus status, Confidence confidence) {
        BeliefStatus unmoved = status == BeliefStatus.DRAFT ? BeliefStatus.ACTIVE : status;
        int groups = outcome.main().size();
        if (groups == 0) {
            return new Implication(
                    Bearing.NEITHER,
                    unmoved,
                    confidence,
                    "Sagan computed no verdict for this result, so what it means is for you to say.");
        }
        String lead = "The main prediction, " + outcome.prediction() + ", is ";
        long supported = outcome.count(Verdict.SUPPORTED);
        long refuted = outcome.count(Verdict.REFUTED);
        if (supported == groups) {
            return supporting(outcome, status, confidence, lead + "supported.");
        }
        if (refuted == groups) {
            return refuting(outcome, status, confidence, lead + "refuted.");
        }
        if (refuted > 0) {
            return new Implication(
                    Bearing.AGAINST,
                    status == BeliefStatus.FALSIFIED ? status : BeliefStatus.WEAKENED,
                    confidence,
                    lead + "refuted in " + refuted + " of its " + groups + " groups.");
        }
        String verdict = supported > 0
                ? "supported in only " + supported + " of its " + groups + " groups"
                : (outcome.count(Verdict.INCONCLUSIVE) > 0 ? Verdict.INCONCLUSIVE : Verdict.UNINTERPRETABLE).label();
        return new Implication(Bearing.NEITHER, unmoved, confidence, lead + verdict + ", which settles nothing.");
    }

    private static Implication supporting(Outcome outcome, BeliefStatus status, Confidence confidence, String lead) {
        if (outcome.exploratory()) {
            return new Implication(
                    Bearing.FOR,
                    status == BeliefStatus.DRAFT ? BeliefStatus.ACTIVE : status,
                    confidence,
                    lead + " It was changed after verdicts had been seen, so it needs a fresh test.");
        }
        if (status == BeliefStatus.FALSIFIED || status == BeliefStatus.WEAKENED) {
            return new Implication(
                    Bearing.FOR,
                    status == BeliefStatus.FALSIFIED ? BeliefStatus.WEAKENED : BeliefStatus.ACTIVE,
                    confidence,
                    lead + " The earlier evidence against it still stands.");
        }
        if (outcome.otherRefuted()) {
            return new Implication(
                    Bearing.FOR,
                    BeliefStatus.SUPPORTED,
                    confidence,
                    lead + " Another prediction is refuted, so confidence stays.");
        }
        // A belief gains no more confidence than the result has in itself.
        boolean rises = status == BeliefStatus.SUPPORTED
                && outcome.confidence() != null
                && outcome.confidence().compareTo(confidence) > 0;
        return rises
                ? new Implication(
                        Bearing.FOR,
                        status,
                        step(confidence, 1),
                        lead + " It adds to earlier support, so confidence rises.")
                : new Implication(Bearing.FOR, BeliefStatus.SUPPORTED, confidence, lead);
    }

    private static Implication refuting(Outcome outcome, BeliefStatus status, Confidence confidence, String lead) {
        if (status == BeliefStatus.FALSIFIED || (status == BeliefStatus.WEAKENED && !outcome.exploratory())) {
            return new Implication(
                    Bearing.AGAINST,
                    BeliefStatus.FALSIFIED,
                    step(confidence, -1),
                    lead + " The belief was " + status.code() + " already.");
        }
        return new Implication(
                Bearing.AGAINST,
                BeliefStatus.WEAKENED,
                step(confidence, -1),
                lead + " If that meets the kill criteria, choose falsified.");
    }

    private static Confidence step(Confidence from, int by) {
        List<Confidence> scale = List.of(Confidence.values());
        return scale.get(Math.clamp((long) scale.indexOf(from) + by, 0, scale.size() - 1));
    }
}

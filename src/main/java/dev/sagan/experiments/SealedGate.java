package dev.sagan.experiments;

import dev.sagan.platform.Amounts;
import java.util.List;
import java.util.Locale;

/**
 * A job's {@code when}, as it was sealed. See {@link dev.sagan.plans.Gate}.
 *
 * @param holds the jobs that are skipped if it stays shut
 * @param costBefore of the jobs that run before it is judged
 * @param costAhead of the jobs that it holds
 */
public record SealedGate(
        String job,
        List<String> predictions,
        boolean owner,
        List<String> after,
        List<String> holds,
        SealedPlan.SealedCost costBefore,
        SealedPlan.SealedCost costAhead) {

    /** "G1 is supported and you say so". */
    public String condition() {
        String supported = String.join(", ", predictions) + (predictions.size() == 1 ? " is" : " are") + " supported";
        if (predictions.isEmpty()) {
            return "you say so";
        }
        return owner ? supported + " and you say so" : supported;
    }

    /** For an approval card. */
    public String terms() {
        return "Runs only if " + condition() + ". About " + Amounts.dollars(costBefore.estimateUsd())
                + " is spent before that is known; it holds back " + Amounts.dollars(costAhead.estimateUsd())
                + (holds.size() == 1 ? "." : " (" + String.join(", ", holds) + ").");
    }

    /** For the owner who is asked. */
    public String stake() {
        return "Going ahead runs " + String.join(", ", holds) + " for about " + Amounts.dollars(costAhead.estimateUsd())
                + ", at worst " + Amounts.dollars(costAhead.worstCaseUsd())
                + (costAhead.gpuHours() == 0
                        ? "."
                        : String.format(Locale.ROOT, " (%.1f GPU-hours).", costAhead.gpuHours()));
    }
}

package dev.sagan.knowledge;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.experiments.Experiment;
import dev.sagan.results.CleanResult;
import dev.sagan.results.RunReport;
import dev.sagan.writeups.Confidence;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What an accepted result implies for the belief that its experiment tests. It waits for the owner. */
public record BeliefUpdate(
        Belief belief,
        Experiment experiment,
        CleanResult result,
        @Nullable RunReport report,
        Implication implied) {

    public Instant since() {
        return requireNonNullElse(result.approvedAt(), result.createdAt());
    }

    /** "It would go from active to weakened, with low confidence instead of moderate." */
    public String change() {
        Confidence confidence = belief.content().confidence();
        String status = belief.status() == implied.status()
                ? "It would stay " + belief.status().code()
                : "It would go from " + belief.status().code() + " to "
                        + implied.status().code();
        String rest = confidence == implied.confidence()
                ? ", still with " + confidence + " confidence."
                : ", with " + implied.confidence() + " confidence instead of " + confidence + ".";
        return status + rest.toLowerCase(Locale.ROOT);
    }
}

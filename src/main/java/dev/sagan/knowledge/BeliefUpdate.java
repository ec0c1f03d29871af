package dev.sagan.knowledge;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.experiments.Experiment;
import dev.sagan.results.CleanResult;
import dev.sagan.results.RunReport;
import java.time.Instant;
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

    /** "From active, moderate confidence to supported, moderate confidence." */
    public String change() {
        String was = belief.content().standing();
        String proposed = belief.content()
                .standing(implied.status(), implied.confidence())
                .standing();
        return was.equals(proposed)
                ? "It would stay " + was + "."
                : "It would go from " + was + " to " + proposed + ".";
    }
}

package dev.sagan.tracking;

import dev.sagan.platform.Refusal;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A series as it is drawn: steps in order, each with its value.
 *
 * @param total how many points were in the range asked for
 * @param thinned whether some were left out
 * @param numbered whether all were logged at one step, and so are numbered from 0 as they came
 */
public record Curve(
        UUID runId, String name, long total, boolean thinned, boolean numbered, List<Long> steps, List<Double> values) {
    public static final int FEWEST_POINTS = 10;
    public static final int MOST_POINTS = 100_000;

    /** The steps wanted, both included, and at most how many points. */
    public record Window(long from, long to, int points) {
        public static Window of(@Nullable Long from, @Nullable Long to, int points) {
            if (points < FEWEST_POINTS || points > MOST_POINTS) {
                throw Refusal.invalid("Ask for " + FEWEST_POINTS + " to " + MOST_POINTS + " points.");
            }
            return new Window(from == null ? Long.MIN_VALUE : from, to == null ? Long.MAX_VALUE : to, points);
        }
    }
}

package dev.sagan.evidence;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One side of a comparison, or the whole sample of a mean.
 *
 * @param low with {@code high}, the interval of this arm's own mean
 * @param points the units, or 200 of them that are evenly spread
 */
public record Arm(
        String label,
        int n,
        double mean,
        @Nullable Double low,
        @Nullable Double high,
        List<Point> points) {
    public Arm {
        points = List.copyOf(points);
    }
}

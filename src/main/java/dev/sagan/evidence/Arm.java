package dev.sagan.evidence;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One side of a comparison, or the whole sample of a mean.
 *
 * @param levels its values in the prediction's {@code by} and {@code across} columns
 * @param low with {@code high}, the t or Wilson interval of this arm's own mean
 * @param points the units, or 200 of them that are evenly spread
 */
public record Arm(
        String label,
        Map<String, String> levels,
        int n,
        double mean,
        @Nullable Double low,
        @Nullable Double high,
        List<Point> points) {
    public Arm {
        levels = Collections.unmodifiableMap(new LinkedHashMap<>(levels));
        points = List.copyOf(points);
    }

    public Digits digits() {
        return Digits.tellingApart(List.of(), mean, low, high);
    }
}

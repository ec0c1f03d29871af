package dev.sagan.evidence;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one prediction, or on one of its groups. Its numbers are always finite.
 *
 * @param group the values of the prediction's {@code each} columns; empty without them, or if the data could not be read
 * @param n the number of independent units in the smallest arm
 * @param missing how many values, planned cells and halves of pairs are missing
 * @param reason why the verdict is uninterpretable
 * @param level the level of the interval, which for {@code within} is lower than the plan's
 * @param files the paths that match the prediction's {@code data}
 */
public record Finding(
        String id,
        Map<String, String> group,
        Verdict verdict,
        @Nullable Double estimate,
        @Nullable Double low,
        @Nullable Double high,
        int n,
        int missing,
        @Nullable String reason,
        @Nullable Method method,
        double level,
        List<Arm> arms,
        List<String> files) {
    public Finding {
        group = Collections.unmodifiableMap(new LinkedHashMap<>(group));
        arms = List.copyOf(arms);
        files = List.copyOf(files);
    }

    Finding uninterpretable(String why) {
        return new Finding(
                id, group, Verdict.UNINTERPRETABLE, estimate, low, high, n, missing, why, method, level, arms, files);
    }
}

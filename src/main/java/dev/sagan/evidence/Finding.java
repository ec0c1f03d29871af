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
 * @param n the number of independent units in the smallest arm; 0 for a reported number
 * @param missing how many values, planned cells and halves of pairs are missing
 * @param reason why the verdict is uninterpretable
 * @param level the level of the interval, which for {@code within} is lower than the plan's
 * @param thresholds the ends of the range that the prediction expects
 * @param paired whether arms were compared within clusters
 * @param arms one for a mean; a and b for a difference or ratio; (a, c), (b, c), (a, d) and (b, d) for an interaction; otherwise none
 * @param scatter the units of a correlation, or 500 of them
 * @param cells null if the prediction plans no cells, or if the data could not be read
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
        List<Double> thresholds,
        boolean paired,
        List<Arm> arms,
        List<ScatterPoint> scatter,
        @Nullable CellCount cells,
        List<String> files) {
    public Finding {
        group = Collections.unmodifiableMap(new LinkedHashMap<>(group));
        thresholds = List.copyOf(thresholds);
        arms = List.copyOf(arms);
        scatter = List.copyOf(scatter);
        files = List.copyOf(files);
    }

    public Digits digits() {
        return Digits.tellingApart(thresholds, estimate, low, high);
    }

    /** A finding with no numbers. */
    static Finding unreadable(Design design, Map<String, String> group, String cause, int missing, List<String> files) {
        String reason = cause.endsWith("?") ? cause : cause + ".";
        return new Finding(
                design.prediction().id(),
                group,
                Verdict.UNINTERPRETABLE,
                null,
                null,
                null,
                0,
                missing,
                reason,
                null,
                design.prediction().intervalLevel(),
                design.target().thresholds(),
                false,
                List.of(),
                List.of(),
                null,
                files);
    }

    Finding uninterpretable(String why) {
        return new Finding(
                id,
                group,
                Verdict.UNINTERPRETABLE,
                estimate,
                low,
                high,
                n,
                missing,
                why,
                method,
                level,
                thresholds,
                paired,
                arms,
                scatter,
                cells,
                files);
    }
}

package dev.sagan.evidence;

import dev.sagan.plans.Expectation;
import java.util.List;
import java.util.stream.Stream;

/** The range of values that meet an expectation. An open side is infinite. */
public record Target(double low, double high, boolean inclusive) {
    public static Target of(Expectation expectation) {
        return switch (expectation) {
            case Expectation.Above above -> new Target(above.bound(), Double.POSITIVE_INFINITY, above.inclusive());
            case Expectation.Below below -> new Target(Double.NEGATIVE_INFINITY, below.bound(), below.inclusive());
            case Expectation.Between between -> new Target(between.low(), between.high(), true);
            case Expectation.Within within -> new Target(-within.margin(), within.margin(), true);
        };
    }

    Verdict judge(Bounds interval) {
        if (clearsLow(interval.low()) && clearsHigh(interval.high())) {
            return Verdict.SUPPORTED;
        }
        return clearsLow(interval.high()) && clearsHigh(interval.low()) ? Verdict.INCONCLUSIVE : Verdict.REFUTED;
    }

    /** Judges a point, taking it to be on a threshold if only {@code noise} or less sets it apart. */
    Verdict judge(double point, double noise) {
        double value = thresholds().stream()
                .filter(threshold -> Math.abs(point - threshold) <= noise)
                .findFirst()
                .orElse(point);
        return judge(new Bounds(value, value));
    }

    public List<Double> thresholds() {
        return Stream.of(low, high).filter(Double::isFinite).toList();
    }

    private boolean clearsLow(double value) {
        return inclusive ? value >= low : value > low;
    }

    private boolean clearsHigh(double value) {
        return inclusive ? value <= high : value < high;
    }
}

package dev.sagan.plots;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.NavigableMap;
import java.util.OptionalDouble;
import java.util.TreeMap;

/** One series of a curve, in bounded memory. Neighbouring x are pooled once there are too many, and a pool keeps its extremes. */
final class Curve {
    static final int MOST_STEPS = 200;

    /** The rows at one x, or in one stretch of the axis. Without a value it is a gap. */
    static final class Step {
        private final DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
        private final DoubleSummaryStatistics ys = new DoubleSummaryStatistics();

        double x() {
            return xs.getMin() / 2 + xs.getMax() / 2;
        }

        DoubleSummaryStatistics xs() {
            return xs;
        }

        DoubleSummaryStatistics ys() {
            return ys;
        }

        boolean isGap() {
            return ys.getCount() == 0;
        }

        private Step absorb(Step other) {
            xs.combine(other.xs);
            ys.combine(other.ys);
            return this;
        }
    }

    private final boolean logarithmic;
    private NavigableMap<Double, Step> steps = new TreeMap<>();
    private double width;

    Curve(boolean logarithmic) {
        this.logarithmic = logarithmic;
    }

    void add(double x, OptionalDouble y) {
        Step step = steps.computeIfAbsent(key(x), key -> new Step());
        step.xs.accept(x);
        y.ifPresent(step.ys);
        while (steps.size() > MOST_STEPS) {
            pool();
        }
    }

    List<Step> steps() {
        return List.copyOf(steps.values());
    }

    /** The stretches between gaps. */
    List<List<Step>> stretches() {
        List<List<Step>> stretches = new ArrayList<>();
        boolean afterGap = true;
        for (Step step : steps.values()) {
            if (afterGap && !step.isGap()) {
                stretches.add(new ArrayList<>());
            }
            afterGap = step.isGap();
            if (!afterGap) {
                stretches.getLast().add(step);
            }
        }
        return stretches;
    }

    boolean isThinned() {
        return width > 0;
    }

    /** Widths are powers of two, so that a wider pool is made of whole narrower ones. */
    private void pool() {
        double span = Math.max(steps.lastKey() - steps.firstKey(), Double.MIN_NORMAL);
        width = width > 0 ? 2 * width : Math.scalb(1.0, Math.getExponent(span / MOST_STEPS));
        NavigableMap<Double, Step> pooled = new TreeMap<>();
        steps.values().forEach(step -> pooled.merge(key(step.xs.getMin()), step, Step::absorb));
        steps = pooled;
    }

    private double key(double x) {
        double place = logarithmic ? Math.log10(x) : x;
        return width > 0 ? Math.floor(place / width) * width : place;
    }
}

package dev.sagan.tracking;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Thins points as they stream past, in any order. The steps are cut into equal stretches, and each keeps its lowest value,
 * its highest, and one that is not finite. So every spike and every gap still shows, and no value is made up.
 */
final class Thinner implements Consumer<MetricPoint> {
    private static final int KEPT_OF_A_STRETCH = 3;
    private static final int ENDS = 2;

    private static final class Stretch {
        @Nullable
        MetricPoint lowest;

        @Nullable
        MetricPoint highest;

        @Nullable
        MetricPoint gap;

        void add(MetricPoint point) {
            if (!Double.isFinite(point.value())) {
                gap = gap == null ? point : gap;
                return;
            }
            if (lowest == null || point.value() < lowest.value()) {
                lowest = point;
            }
            if (highest == null || point.value() > highest.value()) {
                highest = point;
            }
        }
    }

    private final Curve.Window window;
    private final Stretch[] stretches;
    private final List<MetricPoint> earliest = new ArrayList<>();
    private @Nullable MetricPoint first;
    private @Nullable MetricPoint last;
    private long total;

    /** The closer the window fits the points, the finer the result. */
    Thinner(Curve.Window window) {
        this.window = window;
        stretches = Stream.generate(Stretch::new)
                .limit((window.points() - ENDS) / KEPT_OF_A_STRETCH)
                .toArray(Stretch[]::new);
    }

    @Override
    public void accept(MetricPoint point) {
        if (point.step() < window.from() || point.step() > window.to()) {
            return;
        }
        total++;
        if (!hasThinned()) {
            earliest.add(point);
        }
        if (first == null || MetricPoint.BY_STEP.compare(point, first) < 0) {
            first = point;
        }
        if (last == null || MetricPoint.BY_STEP.compare(point, last) >= 0) {
            last = point;
        }
        double share =
                ((double) point.step() - (double) window.from()) / ((double) window.to() - (double) window.from() + 1);
        stretches[Math.min((int) (share * stretches.length), stretches.length - 1)].add(point);
    }

    long total() {
        return total;
    }

    boolean hasThinned() {
        return total > window.points();
    }

    /** In the order of their steps. */
    List<MetricPoint> kept() {
        Stream<MetricPoint> kept = hasThinned()
                ? Stream.concat(
                                Arrays.stream(stretches).flatMap(one -> Stream.of(one.lowest, one.highest, one.gap)),
                                Stream.of(first, last))
                        .filter(Objects::nonNull)
                : earliest.stream();
        return kept.distinct().sorted(MetricPoint.BY_STEP).toList();
    }
}

package dev.sagan.evidence;

import dev.sagan.plans.Prediction;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;

/** The independent units of one arm: their moments, enough of them to plot, and their values where an interval needs those. */
final class Sample {
    static final int MOST_PLOTTED = 200;

    private final Moments moments = new Moments();
    private final DoubleList values = new DoubleList();
    private final Thinned<Point> points;
    private final boolean resampled;

    Sample(Prediction prediction) {
        // Up to a thousand groups share the memory.
        this.points = new Thinned<>(prediction.each().isEmpty() ? 4000 : 3 * MOST_PLOTTED);
        this.resampled = prediction.interval().resamples();
    }

    void add(String unit, Observation row) {
        row.addTo(moments);
        points.offer(new Point(unit, row.mean()));
        if (!resampled || moments.count() > Bootstrap.MOST_UNITS) {
            values.clear();
        } else if (row.trials() == null) {
            values.add(row.value());
        } else {
            LongStream.range(0, row.trials()).forEach(trial -> values.add(trial < (long) row.value() ? 1 : 0));
        }
    }

    void addMean(String unit, Moments rows) {
        double mean = rows.mean();
        moments.addMean(rows);
        values.add(mean);
        points.offer(new Point(unit, mean));
    }

    Moments moments() {
        return moments;
    }

    /** Those of all clusters, in the order they came; those of rows only if they are to be resampled. */
    double[] values() {
        return values.toArray();
    }

    List<Point> points() {
        return points.spread(MOST_PLOTTED, Comparator.comparingDouble(Point::value));
    }
}

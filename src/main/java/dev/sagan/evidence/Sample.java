package dev.sagan.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The independent units of one arm, in constant memory: their moments, and enough of them to plot. */
final class Sample {
    static final int MOST_PLOTTED = 200;
    private static final int MOST_KEPT = 4000;

    private final Moments moments = new Moments();
    private List<Point> kept = new ArrayList<>();
    private long offered;
    private long stride = 1;

    void add(String unit, double value) {
        moments.add(value);
        keep(new Point(unit, value));
    }

    void addMean(String unit, Moments rows) {
        moments.addMean(rows);
        keep(new Point(unit, rows.mean()));
    }

    void addTrials(String unit, double successes, long trials) {
        moments.addTrials(successes, trials);
        keep(new Point(unit, successes / (double) trials));
    }

    Moments moments() {
        return moments;
    }

    /** The points in the order they came, thinned evenly by rank if there are too many. */
    List<Point> points() {
        int size = kept.size();
        if (size <= MOST_PLOTTED) {
            return kept;
        }
        List<Integer> byValue = IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> kept.get(i).value()))
                .toList();
        return IntStream.range(0, MOST_PLOTTED)
                .map(i -> byValue.get(i * (size - 1) / (MOST_PLOTTED - 1)))
                .sorted()
                .mapToObj(kept::get)
                .toList();
    }

    private void keep(Point point) {
        if (offered++ % stride != 0) {
            return;
        }
        kept.add(point);
        if (kept.size() == MOST_KEPT) {
            // Thinning by three, not two, keeps both kinds of a file whose rows alternate.
            kept = new ArrayList<>(IntStream.range(0, MOST_KEPT)
                    .filter(i -> i % 3 == 0)
                    .mapToObj(kept::get)
                    .toList());
            stride *= 3;
        }
    }
}

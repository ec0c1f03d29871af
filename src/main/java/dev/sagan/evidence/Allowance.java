package dev.sagan.evidence;

import dev.sagan.evidence.table.DataException;

/** What all the groups of one prediction may hold in memory. The limits fit a 512 MB heap, and are the same on every machine. */
final class Allowance {
    private static final int MOST_AVERAGES = 600_000;
    private static final int MOST_RANKED = 30_000_000;

    private long averages;
    private long ranked;

    void holdCluster(int averagesOfEach) {
        averages += averagesOfEach;
        if (averages > MOST_AVERAGES) {
            throw new DataException("`cluster` makes more than " + MOST_AVERAGES / averagesOfEach
                    + " units, too many to hold. Name a coarser unit, or write one row a unit and use `cluster: row`");
        }
    }

    void holdRow(int columns) {
        ranked += columns;
        if (ranked > MOST_RANKED) {
            throw new DataException("A correlation of " + columns + " columns can rank at most " + MOST_RANKED / columns
                    + " rows. Name a `cluster`, or choose fewer rows with `where`");
        }
    }
}

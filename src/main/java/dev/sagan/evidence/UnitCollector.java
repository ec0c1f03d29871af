package dev.sagan.evidence;

import java.util.List;

/** Forms the independent units of one group from its rows. */
sealed interface UnitCollector permits ArmCollector, CorrelationCollector {
    /** Adds a row, which {@code place} names in a plot of rows. */
    void add(int arm, Key cluster, Observation observation, String place);

    /** Notes a row that has already been counted as missing. */
    default void addMissing(Fields row) {}

    /** Ends the collection. Units that have to be dropped are added to {@code gaps}, unless an absent cell accounts for them. */
    Estimator finish(List<Key> absentCells, Gaps gaps);
}

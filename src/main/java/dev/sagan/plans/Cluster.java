package dev.sagan.plans;

import java.util.List;

/** The independent unit of a prediction's data. */
public sealed interface Cluster {

    /** Every row is independent. */
    record Rows() implements Cluster {}

    /** Rows that agree in these columns are one unit. */
    record Columns(List<String> names) implements Cluster {
        public Columns {
            names = List.copyOf(names);
        }
    }

    /** A reported number, whose units only the experiment's code knows. */
    record Unknown() implements Cluster {}
}

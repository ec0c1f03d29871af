package dev.sagan.plans;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The quantity that a prediction is about. */
public sealed interface Estimate {
    /** The columns that divide the rows into arms: {@code by}, and then {@code across}. */
    default List<Factor> factors() {
        return List.of();
    }

    /** A column, and the two of its values that are compared. */
    record Factor(String column, String first, String second) {}

    record Mean() implements Estimate {}

    /** The mean where column {@code by} is {@code first}, minus the mean where it is {@code second}. */
    record Difference(String by, String first, String second) implements Estimate {
        @Override
        public List<Factor> factors() {
            return List.of(new Factor(by, first, second));
        }
    }

    /** The mean where column {@code by} is {@code first}, over the mean where it is {@code second}. */
    record Ratio(String by, String first, String second) implements Estimate {
        @Override
        public List<Factor> factors() {
            return List.of(new Factor(by, first, second));
        }
    }

    /** The difference that {@code by} makes within the first level of {@code across}, minus that within the second. */
    record Interaction(Factor by, Factor across) implements Estimate {
        @Override
        public List<Factor> factors() {
            return List.of(by, across);
        }
    }

    /** Spearman's correlation of the value with another column; partial, if there are columns to control for. */
    record Correlation(String with, List<String> controlling) implements Estimate {
        public Correlation {
            controlling = List.copyOf(controlling);
        }
    }

    /** A number that the experiment's own code computed, at a JSON pointer. It has both ends of an interval, or neither. */
    record Reported(
            String pointer,
            @Nullable String lowPointer,
            @Nullable String highPointer) implements Estimate {}
}

package dev.sagan.plans;

import java.math.BigDecimal;

/** Where a prediction says that its estimate lies. */
public sealed interface Expectation {

    /** The expectation as a plan writes it, such as {@code >= 0.05}. */
    String describe();

    record Above(double bound, boolean inclusive) implements Expectation {
        @Override
        public String describe() {
            return (inclusive ? ">= " : "> ") + plain(bound);
        }
    }

    record Below(double bound, boolean inclusive) implements Expectation {
        @Override
        public String describe() {
            return (inclusive ? "<= " : "< ") + plain(bound);
        }
    }

    record Between(double low, double high) implements Expectation {
        @Override
        public String describe() {
            return "between " + plain(low) + " and " + plain(high);
        }
    }

    /** Equivalence to zero: no further from it than the margin. */
    record Within(double margin) implements Expectation {
        @Override
        public String describe() {
            return "within " + plain(margin);
        }
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}

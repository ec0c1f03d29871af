package dev.sagan.plans;

import java.util.List;

/** A condition on one column that a row must meet. Values keep their written text. */
public sealed interface Filter {
    String column();

    record OneOf(String column, List<String> values) implements Filter {
        public OneOf {
            values = List.copyOf(values);
        }
    }

    /** {@code != text}. With a number, {@code !=} is a {@link Compared}. */
    record NoneOf(String column, List<String> values) implements Filter {
        public NoneOf {
            values = List.copyOf(values);
        }
    }

    record Compared(String column, Comparison comparison, double bound) implements Filter {}
}

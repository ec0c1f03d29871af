package dev.sagan.evidence.table;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A value that names something: an arm, a unit or a group. Numbers are the same level however they are spelt, and sort first. */
public final class Level implements Comparable<Level> {
    private final String label;
    private final @Nullable BigDecimal number;

    Level(String label, @Nullable BigDecimal number) {
        this.label = label;
        this.number = number == null ? null : number.stripTrailingZeros();
    }

    public static Level of(String text) {
        return Cell.of(text).level();
    }

    public String label() {
        return label;
    }

    @Override
    public int compareTo(Level other) {
        if (number == null) {
            return other.number == null ? label.compareTo(other.label) : 1;
        }
        return other.number == null ? -1 : number.compareTo(other.number);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Level level && compareTo(level) == 0;
    }

    @Override
    public int hashCode() {
        return number == null ? label.hashCode() : number.hashCode();
    }

    @Override
    public String toString() {
        return label;
    }
}

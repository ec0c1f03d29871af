package dev.sagan.evidence;

import dev.sagan.evidence.table.Cell;
import dev.sagan.evidence.table.DataException;
import dev.sagan.evidence.table.Level;
import dev.sagan.plans.Filter;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedSet;
import java.util.TreeSet;

/** A filter at work. It remembers the values that it met, so that a misspelt one can be answered with what is there. */
final class Condition {
    private final Filter filter;
    private final List<Level> listed;
    private final SortedSet<Level> met = new TreeSet<>();

    Condition(Filter filter) {
        this.filter = filter;
        List<String> values = List.of();
        if (filter instanceof Filter.OneOf oneOf) {
            values = oneOf.values();
        } else if (filter instanceof Filter.NoneOf noneOf) {
            values = noneOf.values();
        }
        this.listed = values.stream().map(Level::of).toList();
    }

    String column() {
        return filter.column();
    }

    boolean isComparison() {
        return filter instanceof Filter.Compared;
    }

    /** Whether the filter asks for this very value. */
    boolean names(Level level) {
        return filter instanceof Filter.OneOf && listed.contains(level);
    }

    /** Tests a cell of the data, and remembers it. */
    boolean meet(Cell cell) {
        Level level = cell.level();
        if (!cell.isEmpty() && (met.size() <= Words.MOST_LISTED || listed.contains(level))) {
            met.add(level);
        }
        return accepts(cell);
    }

    boolean accepts(Cell cell) {
        if (filter instanceof Filter.Compared compared) {
            OptionalDouble value = number(cell);
            return value.isPresent() && compared.comparison().holds(value.getAsDouble(), compared.bound());
        }
        boolean isListed = listed.contains(cell.level());
        return filter instanceof Filter.NoneOf ? !isListed : isListed;
    }

    /** A message about the first value that the filter asks for and the data never had. */
    Optional<String> unmetValue() {
        return listed.stream()
                .filter(level -> names(level) && !met.contains(level))
                .findFirst()
                .map(level -> "No row has %s '%s'; %s".formatted(column(), level, describeValues()));
    }

    String describeValues() {
        return met.isEmpty() ? column() + " has no values" : "the values of " + column() + " are " + Words.list(met);
    }

    private OptionalDouble number(Cell cell) {
        try {
            return cell.measurement();
        } catch (DataException e) {
            throw e.at(column());
        }
    }
}

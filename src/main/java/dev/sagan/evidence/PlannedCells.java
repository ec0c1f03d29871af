package dev.sagan.evidence;

import dev.sagan.evidence.table.Cell;
import dev.sagan.evidence.table.Columns;
import dev.sagan.evidence.table.DataException;
import dev.sagan.evidence.table.Level;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The combinations of values that a prediction's {@code cells} promise, less those that its filters leave out. */
final class PlannedCells {
    private static final int MOST_CELLS = 1_000_000;

    private final Map<String, List<Level>> planned = new LinkedHashMap<>();
    private final List<String> columns;

    PlannedCells(Map<String, List<String>> cells, List<Condition> conditions) {
        cells.forEach((column, values) -> planned.put(
                column,
                values.stream()
                        .map(Cell::of)
                        .filter(cell -> conditions.stream()
                                .allMatch(condition ->
                                        !sameColumn(condition.column(), column) || condition.accepts(cell)))
                        .map(Cell::level)
                        .distinct()
                        .toList()));
        columns = List.copyOf(planned.keySet());
        if (planned.values().stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b) > MOST_CELLS) {
            throw new DataException("`cells` plans more than a million combinations; list fewer columns");
        }
    }

    List<String> columns() {
        return columns;
    }

    boolean contains(Key cell) {
        return IntStream.range(0, columns.size())
                .allMatch(i -> valuesOf(columns.get(i)).contains(cell.levels().get(i)));
    }

    /** The groups that are owed a verdict even with no rows; none unless all of the {@code each} columns are planned. */
    List<Key> groups(List<String> each) {
        return product(each.stream().map(this::valuesOf).toList());
    }

    /** The cells of one group that are not among those {@code present}. */
    List<Key> absent(List<String> each, Key group, Set<Key> present) {
        if (columns.isEmpty()) {
            return List.of();
        }
        List<List<Level>> choices = new ArrayList<>();
        planned.forEach((column, levels) -> {
            int position = positionOf(column, each);
            choices.add(
                    position < 0
                            ? levels
                            : levels.stream()
                                    .filter(group.levels().get(position)::equals)
                                    .toList());
        });
        return product(choices).stream().filter(cell -> !present.contains(cell)).toList();
    }

    /** The part of a key, whose columns are {@code from}, that lies in the columns {@code to}. */
    static Key project(Key key, List<String> from, List<String> to) {
        return new Key(to.stream()
                .map(column -> key.levels().get(positionOf(column, from)))
                .toList());
    }

    List<String> plannedAmong(List<String> candidates) {
        return candidates.stream()
                .filter(column -> positionOf(column, columns) >= 0)
                .toList();
    }

    private List<Level> valuesOf(String column) {
        List<Level> exact = planned.get(column);
        if (exact != null) {
            return exact;
        }
        int position = positionOf(column, columns);
        return position < 0 ? List.of() : valuesOf(columns.get(position));
    }

    private static int positionOf(String column, List<String> columns) {
        return IntStream.range(0, columns.size())
                .filter(i -> sameColumn(columns.get(i), column))
                .findFirst()
                .orElse(-1);
    }

    private static boolean sameColumn(String first, String second) {
        return first.equals(second) || Columns.fold(first).equals(Columns.fold(second));
    }

    private static List<Key> product(List<List<Level>> choices) {
        List<Key> keys = List.of(new Key(List.of()));
        for (List<Level> levels : choices) {
            keys = keys.stream()
                    .flatMap(key -> levels.stream()
                            .map(level -> new Key(Stream.concat(key.levels().stream(), Stream.of(level))
                                    .toList())))
                    .toList();
        }
        return keys;
    }
}

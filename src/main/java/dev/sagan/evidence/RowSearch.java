package dev.sagan.evidence;

import dev.sagan.evidence.table.Cell;
import dev.sagan.evidence.table.Columns;
import dev.sagan.evidence.table.DataException;
import dev.sagan.evidence.table.Level;
import dev.sagan.evidence.table.Row;
import dev.sagan.evidence.table.RowPointer;
import dev.sagan.evidence.table.TableFormat;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds single rows of result files, for a write-up to quote. The files are streamed, once to count and once for each row. */
public final class RowSearch {
    private static final int MOST_VALUES_LISTED = 20;

    private final List<DataFile> files;
    private final RowPointer pointer;
    private final Map<String, String> where;
    private final @Nullable Long rowNumber;
    private final Columns met;
    private final Set<String> valuesMet = new LinkedHashSet<>();
    private long count;
    private long longestFile;

    /** Why there is no such row or cell, and what there is. */
    public static final class NotFound extends RuntimeException {
        private static final long serialVersionUID = 1L;

        NotFound(String message) {
            super(message);
        }
    }

    /** A cell. Its number is null unless the text is a finite one. */
    public record Value(
            String column, String text, @Nullable Double number) {}

    /** A row, with its place among its file's rows, from 1. */
    public record Found(DataFile file, long row, List<Value> values) {}

    /**
     * Counts the rows that match, and throws {@link NotFound} if none does.
     *
     * @param rows a JSON pointer to a file's rows
     * @param where values that a row, or its job, must have
     */
    public RowSearch(List<DataFile> files, @Nullable String rows, Map<String, String> where, @Nullable Long rowNumber) {
        this.files = files;
        this.pointer = RowPointer.of(rows);
        this.where = where;
        this.rowNumber = rowNumber;
        this.met = new Columns(List.of(), where.keySet());
        scan(met, (place, row) -> count++);
        if (count == 0) {
            where.keySet().stream()
                    .filter(column -> ofJob(files.getFirst(), column).isEmpty())
                    .forEach(this::requireColumn);
            throw new NotFound(
                    where.isEmpty() || (rowNumber != null && rowNumber > longestFile)
                            ? "There is no such row. Rows count from 1, and there are " + longestFile + "."
                            : "No row has " + Words.assignments(where) + ". There are rows with "
                                    + Words.list(List.copyOf(valuesMet)) + ".");
        }
    }

    public static boolean isTable(String path) {
        return TableFormat.of(path).isPresent();
    }

    public static boolean isSameColumn(String first, String second) {
        return Columns.fold(first).equals(Columns.fold(second));
    }

    public static boolean isSameLevel(String first, String second) {
        return Level.of(first).equals(Level.of(second));
    }

    /** At least one. */
    public long count() {
        return count;
    }

    public List<String> columns() {
        return met.met();
    }

    /** The matching row at this index, from 0. With no columns named, it comes with all that hold a plain value. */
    public Found read(long index, List<String> columns) {
        columns.forEach(this::requireColumn);
        List<String> shown = columns.isEmpty() ? columns() : columns;
        List<Found> found = new ArrayList<>();
        AtomicLong passed = new AtomicLong();
        scan(
                new Columns(
                        columns,
                        Stream.concat(shown.stream(), where.keySet().stream()).toList()),
                (place, row) -> {
                    if (passed.getAndIncrement() == index) {
                        found.add(new Found(
                                place.file(),
                                place.row(),
                                shown.stream()
                                        .flatMap(column ->
                                                Optional.ofNullable(row.cells().get(column))
                                                        .map(cell -> value(column, cell))
                                                        .stream())
                                        .toList()));
                    }
                });
        if (found.getFirst().values().isEmpty()) {
            throw new NotFound("That row holds no plain value in " + Words.list(shown) + ".");
        }
        return found.getFirst();
    }

    private record Place(DataFile file, long row) {}

    private void scan(Columns columns, BiConsumer<Place, Row> matches) {
        for (DataFile file : files) {
            TableFormat format = TableFormat.of(file.path())
                    .orElseThrow(() -> new NotFound(file.path() + " is not CSV, TSV, JSON or JSON Lines."));
            AtomicLong rows = new AtomicLong();
            try {
                format.read(file.content(), pointer, columns, row -> {
                    long number = rows.incrementAndGet();
                    if ((rowNumber == null || rowNumber == number) && passes(file, row)) {
                        matches.accept(new Place(file, number), row);
                    }
                });
            } catch (DataException e) {
                throw new NotFound(e.at(file.describe()).getMessage() + ".");
            }
            longestFile = Math.max(longestFile, rows.get());
        }
    }

    private boolean passes(DataFile file, Row row) {
        boolean passes = true;
        for (Map.Entry<String, String> wanted : where.entrySet()) {
            Level level = Optional.ofNullable(row.cells().get(wanted.getKey()))
                    .or(() -> ofJob(file, wanted.getKey()))
                    .orElse(Cell.EMPTY)
                    .level();
            if (valuesMet.size() < MOST_VALUES_LISTED) {
                valuesMet.add(wanted.getKey() + "=" + StringUtils.abbreviate(level.label(), 40));
            }
            passes &= level.equals(Level.of(wanted.getValue()));
        }
        return passes;
    }

    private static Optional<Cell> ofJob(DataFile file, String column) {
        return file.columns().entrySet().stream()
                .filter(given -> isSameColumn(given.getKey(), column))
                .map(given -> Cell.of(given.getValue()))
                .findFirst();
    }

    private void requireColumn(String column) {
        if (!met.hasMet(column)) {
            throw new NotFound("There is no column '" + column + "'. The columns are " + Words.list(met.met()) + ".");
        }
    }

    private static Value value(String column, Cell cell) {
        Double number = null;
        try {
            OptionalDouble measured = cell.measurement();
            if (measured.isPresent() && cell.written().chars().anyMatch(Character::isDigit)) {
                number = measured.getAsDouble();
            }
        } catch (DataException words) {
            return new Value(column, cell.written(), null);
        }
        return new Value(column, cell.written(), number);
    }
}

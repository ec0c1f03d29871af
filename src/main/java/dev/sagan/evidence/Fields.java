package dev.sagan.evidence;

import dev.sagan.evidence.table.Cell;
import dev.sagan.evidence.table.Columns;
import dev.sagan.evidence.table.DataException;
import dev.sagan.evidence.table.Level;
import dev.sagan.plans.OutputPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** All that is known of a row: its own cells, and the columns given to it by its job, its path and its place in a JSON file. */
final class Fields {
    private final Map<String, Cell> cells;
    private final List<Given> given;

    record Given(String name, String foldedName, Cell cell, String origin) {
        /** The columns that hold for a whole file. */
        static List<Given> of(DataFile file, OutputPattern data) {
            return Stream.concat(
                            file.columns().entrySet().stream().map(column -> of(column, "the job")),
                            data.captures(file.path()).orElse(Map.of()).entrySet().stream()
                                    .map(column -> of(column, "the path")))
                    .toList();
        }

        static Given of(Map.Entry<String, String> column, String origin) {
            return new Given(column.getKey(), Columns.fold(column.getKey()), Cell.of(column.getValue()), origin);
        }
    }

    /** @throws DataException if two sources disagree about a column */
    Fields(Map<String, Cell> cells, List<Given> given) {
        this.cells = cells;
        this.given = given;
        for (int i = 0; i < given.size(); i++) {
            Given column = given.get(i);
            Cell own = cells.getOrDefault(column.name(), Cell.EMPTY);
            if (!own.isEmpty()) {
                requireAgreement(column, own, "the file");
            }
            for (Given other : given.subList(0, i)) {
                if (other.foldedName().equals(column.foldedName())
                        && !other.origin().equals(column.origin())) {
                    requireAgreement(column, other.cell(), other.origin());
                }
            }
        }
    }

    /** The cell of a column, if the row has that column at all. */
    Optional<Cell> find(String column) {
        Cell own = cells.get(column);
        if (own != null && !own.isEmpty()) {
            return Optional.of(own);
        }
        return given.stream()
                .filter(candidate -> candidate.name().equals(column))
                .findFirst()
                .or(() -> given.stream()
                        .filter(candidate -> candidate.foldedName().equals(Columns.fold(column)))
                        .findFirst())
                .map(Given::cell)
                .or(() -> Optional.ofNullable(own));
    }

    Cell get(String column) {
        return find(column).orElse(Cell.EMPTY);
    }

    OptionalDouble measurement(String column) {
        try {
            return get(column).measurement();
        } catch (DataException e) {
            throw e.at(column);
        }
    }

    /** The levels of these columns; empty if one of them has no value. */
    Optional<Key> key(List<String> columns) {
        List<Level> levels = new ArrayList<>();
        for (String column : columns) {
            Cell cell = get(column);
            if (cell.isEmpty()) {
                return Optional.empty();
            }
            levels.add(cell.level());
        }
        return Optional.of(new Key(levels));
    }

    private static void requireAgreement(Given column, Cell other, String otherOrigin) {
        if (!column.cell().level().equals(other.level())) {
            throw new DataException("%s is %s in %s but %s in %s; rename one if they are different things"
                    .formatted(column.name(), column.cell(), column.origin(), other, otherOrigin));
        }
    }
}

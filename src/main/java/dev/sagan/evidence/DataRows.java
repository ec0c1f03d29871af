package dev.sagan.evidence;

import dev.sagan.evidence.Fields.Given;
import dev.sagan.evidence.table.Columns;
import dev.sagan.evidence.table.DataException;
import dev.sagan.evidence.table.Level;
import dev.sagan.evidence.table.RowPointer;
import dev.sagan.evidence.table.TableFormat;
import dev.sagan.plans.Filter;
import dev.sagan.plans.OutputPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Streams some columns out of result files, read as a prediction would read them.
 *
 * @param rows a JSON pointer to a file's rows
 */
public record DataRows(OutputPattern data, @Nullable String rows, List<Filter> where, List<String> columns) {
    /** One row that passed the filters. */
    public static final class Values {
        private final Fields fields;
        private final String file;
        private final long line;

        private Values(Fields fields, String file, long line) {
            this.fields = fields;
            this.file = file;
            this.line = line;
        }

        /** Empty if the value is missing, NaN or infinite. */
        public OptionalDouble number(String column) {
            return fields.measurement(column);
        }

        public Optional<Name> name(String column) {
            return fields.find(column).filter(cell -> !cell.isEmpty()).map(cell -> new Name(cell.level()));
        }

        public String place() {
            return file + " line " + line;
        }
    }

    /** A value that names something. Numbers are one name however they are spelt, and sort by size. */
    public static final class Name implements Comparable<Name> {
        private final Level level;

        private Name(Level level) {
            this.level = level;
        }

        public static Name of(String text) {
            return new Name(Level.of(text));
        }

        @Override
        public int compareTo(Name other) {
            return level.compareTo(other.level);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Name name && level.equals(name.level);
        }

        @Override
        public int hashCode() {
            return level.hashCode();
        }

        @Override
        public String toString() {
            return level.label();
        }
    }

    /** Hands over each row of the files that match, and returns why they could not be read, if so. */
    public Optional<String> read(List<DataFile> files, Consumer<Values> consumer) {
        List<String> wanted = Stream.concat(columns.stream(), where.stream().map(Filter::column))
                .distinct()
                .toList();
        Columns met = new Columns(wanted, List.of());
        List<Condition> filters = where.stream().map(Condition::new).toList();
        for (DataFile file : files) {
            try {
                read(file, met, filters, consumer);
            } catch (DataException e) {
                return Optional.ofNullable(e.at(file.describe()).getMessage());
            }
        }
        return wanted.stream()
                .filter(column -> !met.hasMet(column))
                .map(column ->
                        "%s has no column '%s'; its columns are %s".formatted(data, column, Words.list(met.met())))
                .findFirst()
                .or(() -> filters.stream()
                        .flatMap(filter -> filter.unmetValue().stream())
                        .findFirst());
    }

    private void read(DataFile file, Columns met, List<Condition> filters, Consumer<Values> consumer) {
        TableFormat format = TableFormat.of(file.path())
                .orElseThrow(() -> new DataException("only CSV, TSV, JSON and JSON Lines files can be read"));
        RowPointer pointer = RowPointer.of(rows);
        List<Given> ofFile = Given.of(file, data);
        Stream.concat(ofFile.stream().map(Given::name), pointer.captureNames().stream())
                .forEach(met::meet);
        String name = file.describe();
        format.read(file.content(), pointer, met, row -> {
            List<Given> given = new ArrayList<>(ofFile);
            row.captures().forEach(capture -> given.add(Given.of(capture, "`rows`")));
            Fields fields = new Fields(row.cells(), given);
            // No short cut: each filter must see the row, to know its column's values.
            boolean passes = true;
            for (Condition filter : filters) {
                passes &= filter.meet(fields.get(filter.column()));
            }
            if (passes && row.summary() != null) {
                throw new DataException(
                        "the row " + row.summary() + " seems to sum up the others; leave it out with `where`");
            }
            if (passes) {
                consumer.accept(new Values(fields, name, row.line()));
            }
        });
    }
}

package dev.sagan.evidence;

import dev.sagan.evidence.Fields.Given;
import dev.sagan.evidence.table.Cell;
import dev.sagan.evidence.table.Columns;
import dev.sagan.evidence.table.DataException;
import dev.sagan.evidence.table.RowPointer;
import dev.sagan.evidence.table.TableFormat;
import dev.sagan.plans.Estimate;
import dev.sagan.plans.IntervalMethod;
import dev.sagan.plans.Prediction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Judges a number that the experiment's own code wrote to a JSON file. Throws {@link DataException}. */
final class ReportedNumbers {
    private static final String BARE_VALUE = "value";

    private final Design design;
    private final Prediction prediction;
    private final Estimate.Reported reported;

    ReportedNumbers(Design design, Estimate.Reported reported) {
        this.design = design;
        this.prediction = design.prediction();
        this.reported = reported;
    }

    /** {@code where} and {@code each} choose among the files, by the columns of their jobs and paths. */
    List<Finding> findings(List<DataFile> files) {
        List<Condition> filters =
                prediction.where().stream().map(Condition::new).toList();
        SortedMap<Key, List<DataFile>> groups = new TreeMap<>();
        for (DataFile file : files) {
            Fields columns = new Fields(Map.of(), Given.of(file, prediction.data()));
            if (filters.stream().allMatch(filter -> filter.meet(columns.get(filter.column())))) {
                Key group = columns.key(prediction.each())
                        .orElseThrow(() -> new DataException("`each` needs " + Words.list(prediction.each())
                                + " from the job or the path of " + file.describe()));
                groups.computeIfAbsent(group, key -> new ArrayList<>()).add(file);
            }
        }
        if (groups.isEmpty()) {
            throw new DataException("No file passes `where`: "
                    + filters.stream().map(Condition::describeValues).collect(Collectors.joining("; ")));
        }
        return groups.entrySet().stream()
                .map(group -> finding(group.getKey().labelled(prediction.each()), group.getValue()))
                .toList();
    }

    private Finding finding(Map<String, String> group, List<DataFile> files) {
        List<String> paths = files.stream().map(DataFile::path).distinct().toList();
        if (files.size() > 1) {
            String cause =
                    "A reported number comes from one file, but %s match: %s. Narrow `data`, or choose with `where` or `each`"
                            .formatted(
                                    files.size(),
                                    Words.list(files.stream()
                                            .map(DataFile::describe)
                                            .toList()));
            return Finding.unreadable(design, group, cause, 0, paths);
        }
        DataFile file = files.getFirst();
        try {
            double estimate = number(file, "pointer", reported.pointer());
            Bounds interval = interval(file, estimate);
            Target target = design.target();
            return new Finding(
                    prediction.id(),
                    group,
                    interval == null
                            ? target.judge(estimate, Math.abs(estimate) * Moments.ROUNDING_NOISE)
                            : target.judge(interval),
                    estimate,
                    interval == null ? null : interval.low(),
                    interval == null ? null : interval.high(),
                    0,
                    0,
                    null,
                    Method.REPORTED,
                    prediction.intervalLevel(),
                    target.thresholds(),
                    false,
                    List.of(),
                    List.of(),
                    null,
                    paths);
        } catch (NoAnswer e) {
            return Finding.unreadable(design, group, file.describe() + " " + e.getMessage(), 1, paths);
        } catch (DataException e) {
            return Finding.unreadable(
                    design, group, String.valueOf(e.at(file.describe()).getMessage()), 0, paths);
        }
    }

    private @Nullable Bounds interval(DataFile file, double estimate) throws NoAnswer {
        if (prediction.interval() == IntervalMethod.NONE
                || reported.lowPointer() == null
                || reported.highPointer() == null) {
            return null;
        }
        double low = number(file, "lowPointer", reported.lowPointer());
        double high = number(file, "highPointer", reported.highPointer());
        if (low >= high || estimate < low || estimate > high) {
            Digits digits = Digits.tellingApart(List.of(), estimate, low, high);
            throw new DataException("%s is not an interval around %s; check the pointers and the code"
                    .formatted(digits.range(low, high), digits.format(estimate)));
        }
        return new Bounds(low, high);
    }

    private static double number(DataFile file, String key, String pointer) throws NoAnswer {
        TableFormat format = TableFormat.of(file.path())
                .filter(found -> found == TableFormat.JSON || found == TableFormat.JSON_LINES)
                .orElseThrow(
                        () -> new DataException("a reported number is read from a JSON file; narrow `data` to one"));
        Columns columns = new Columns(List.of(BARE_VALUE), List.of());
        List<OptionalDouble> found = new ArrayList<>();
        format.read(file.content(), RowPointer.of(key, pointer), columns, row -> {
            Cell cell = row.cells().get(BARE_VALUE);
            if (cell == null) {
                throw new DataException("`%s` finds no number at %s; the keys there are %s"
                        .formatted(key, pointer, Words.list(columns.met())));
            }
            if (!found.isEmpty()) {
                throw new DataException("`%s` finds more than one value at %s; point at one".formatted(key, pointer));
            }
            found.add(cell.measurement());
        });
        if (found.isEmpty() || found.getFirst().isEmpty()) {
            throw new NoAnswer("has no finite number at " + pointer);
        }
        return found.getFirst().getAsDouble();
    }
}

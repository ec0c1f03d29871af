package dev.sagan.evidence;

import dev.sagan.evidence.Fields.Given;
import dev.sagan.evidence.table.Cell;
import dev.sagan.evidence.table.Columns;
import dev.sagan.evidence.table.DataException;
import dev.sagan.evidence.table.Level;
import dev.sagan.evidence.table.Row;
import dev.sagan.evidence.table.RowPointer;
import dev.sagan.evidence.table.TableFormat;
import dev.sagan.plans.Filter;
import dev.sagan.plans.Prediction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a prediction's files through its filters into one tally a group. Throws {@link DataException}. */
final class Pool {
    private static final int MOST_GROUPS = 1000;

    private final Design design;
    private final Prediction prediction;
    private final List<DataFile> files;
    private final RowPointer pointer;
    private final Columns columns;
    private final List<Condition> filters;
    private final List<Condition> armFilters;
    private final Allowance allowance = new Allowance();
    private final PlannedCells planned;
    private final SortedMap<Key, Tally> tallies = new TreeMap<>();
    private final Gaps withoutGroup = new Gaps();
    private boolean anyRow;
    private boolean anyRowPassed;

    Pool(Design design, List<DataFile> files) {
        this.design = design;
        this.prediction = design.prediction();
        this.files = files;
        this.pointer = RowPointer.of(prediction.rows());
        Stream<String> givenNames =
                files.stream().flatMap(file -> given(file).stream()).map(Given::name);
        this.columns = new Columns(
                design.columns(),
                Stream.concat(givenNames, pointer.captureNames().stream()).toList());
        this.filters = prediction.where().stream().map(Condition::new).toList();
        this.armFilters = design.factors().stream()
                .map(factor -> new Condition(new Filter.OneOf(
                        factor.column(),
                        factor.levels().stream().map(Level::label).toList())))
                .toList();
        this.planned = new PlannedCells(
                prediction.cells(),
                Stream.concat(filters.stream(), armFilters.stream()).toList());
    }

    /** The units of each group: first the planned groups, in their order, and then the others, sorted. */
    Map<Key, Tally.Units> read() {
        for (DataFile file : files) {
            try {
                read(file);
            } catch (DataException e) {
                throw e.at(file.describe());
            }
        }
        requireWhatThePlanNames();
        Map<Key, Tally.Units> groups = new LinkedHashMap<>();
        Stream.concat(planned.groups(prediction.each()).stream(), List.copyOf(tallies.keySet()).stream())
                .distinct()
                .forEach(group -> groups.put(group, tally(group).finish(group)));
        if (groups.isEmpty()) {
            throw new DataException("No row can be put in a group: " + withoutGroup.describe());
        }
        groups.values().forEach(units -> units.gaps().addAll(withoutGroup));
        return groups;
    }

    private void read(DataFile file) {
        List<Given> given = given(file);
        given.forEach(column -> columns.meet(column.name()));
        if (isWhollyFilteredOut(file)) {
            return;
        }
        TableFormat format = TableFormat.of(file.path())
                .orElseThrow(() -> new DataException(
                        "only CSV, TSV, JSON and JSON Lines files can be read; narrow `data` to those"));
        String name = file.describe();
        format.read(file.content(), pointer, columns, row -> {
            List<Given> all = new ArrayList<>(given);
            row.captures().forEach(capture -> all.add(Given.of(capture, "`rows`")));
            anyRow = true;
            add(row, new Fields(row.cells(), all), name + " line " + row.line());
        });
    }

    private List<Given> given(DataFile file) {
        return Given.of(file, prediction.data());
    }

    private void add(Row row, Fields fields, String place) {
        if (!passes(fields)) {
            return;
        }
        anyRowPassed = true;
        if (!isOfComparedLevels(fields)) {
            return;
        }
        refuseSummary(row.summary());
        Optional<Key> group = fields.key(prediction.each());
        if (group.isEmpty()) {
            withoutGroup.add(describeGap(fields, place));
            return;
        }
        Tally tally = tally(group.get());
        tally.markCell(fields);
        int arm = arm(fields);
        Optional<Key> cluster = fields.key(design.clusters());
        Optional<Observation> observation = Observation.of(design, fields);
        if (arm < 0 || cluster.isEmpty() || observation.isEmpty()) {
            tally.addMissing(fields, describeGap(fields, place));
        } else {
            tally.add(arm, cluster.get(), observation.get(), place);
        }
    }

    /** Every list sees every row, so that each knows its column's values. Comparisons only read the rows that are left. */
    private boolean passes(Fields fields) {
        boolean passes = true;
        for (Condition filter : filters) {
            passes &= filter.isComparison() || filter.meet(fields.get(filter.column()));
        }
        return passes
                && filters.stream()
                        .filter(Condition::isComparison)
                        .allMatch(filter -> filter.meet(fields.get(filter.column())));
    }

    /** A row with no level at all is kept, to be counted as missing. */
    private boolean isOfComparedLevels(Fields fields) {
        boolean compared = true;
        for (int i = 0; i < armFilters.size(); i++) {
            Cell cell = fields.get(armFilters.get(i).column());
            if (!cell.isEmpty() && !armFilters.get(i).meet(cell)) {
                refuseOtherCase(design.factors().get(i), cell);
                compared = false;
            }
        }
        return compared;
    }

    /** Negative if the row lacks a level. */
    private int arm(Fields fields) {
        int arm = 0;
        for (Design.Factor factor : design.factors().reversed()) {
            int level = factor.levels().indexOf(fields.get(factor.column()).level());
            if (level < 0) {
                return level;
            }
            arm = 2 * arm + level;
        }
        return arm;
    }

    private Supplier<String> describeGap(Fields fields, String place) {
        return () -> design.essentialColumns().stream()
                .filter(column -> fields.get(column).isEmpty())
                .findFirst()
                .map(column -> place + " has no " + column)
                .orElseGet(() -> design.measuredColumns().stream()
                        .map(column -> column + " " + fields.get(column))
                        .collect(Collectors.joining(
                                design.covariates().isEmpty() ? " out of " : ", ", place + " has ", "")));
    }

    private void refuseOtherCase(Design.Factor factor, Cell armCell) {
        for (Level arm : factor.levels()) {
            if (arm.label().equalsIgnoreCase(armCell.level().label())) {
                throw new DataException(
                        "%s is %s, which differs from the level '%s' only in letter case; spell them alike, or leave it out with `where`"
                                .formatted(factor.column(), armCell, arm));
            }
        }
    }

    private void refuseSummary(@Nullable Cell label) {
        if (label != null
                && armFilters.stream().noneMatch(filter -> filter.names(label.level()))
                && filters.stream().noneMatch(filter -> filter.names(label.level()))) {
            throw new DataException(
                    label + " looks like a summary of other rows; remove the row, or choose the rows with `where`");
        }
    }

    private Tally tally(Key group) {
        Tally tally = tallies.computeIfAbsent(group, key -> new Tally(design, planned, allowance));
        if (tallies.size() > MOST_GROUPS) {
            throw new DataException(
                    "`each` makes more than " + MOST_GROUPS + " groups; name columns with fewer values");
        }
        return tally;
    }

    private void requireWhatThePlanNames() {
        String source = files.size() == 1
                ? files.getFirst().describe()
                : prediction.data().toString();
        Optional<String> unmetValue =
                filters.stream().flatMap(filter -> filter.unmetValue().stream()).findFirst();
        if (!anyRow) {
            throw new DataException(
                    files.stream().allMatch(this::isWhollyFilteredOut)
                            ? unmetValue.orElseGet(this::describeFilters)
                            : source + " has no rows");
        }
        for (String column : design.columns()) {
            if (!columns.hasMet(column)) {
                throw new DataException("%s has no column '%s'; its columns are %s"
                        .formatted(source, column, Words.list(columns.met())));
            }
        }
        if (!anyRowPassed) {
            refuse(unmetValue.orElseGet(this::describeFilters));
        }
        // Where `cells` plans the column, a value that never turned up is a missing cell, and `maxMissing` decides.
        filters.stream()
                .filter(filter -> planned.plannedAmong(List.of(filter.column())).isEmpty())
                .forEach(filter -> filter.unmetValue().ifPresent(Pool::refuse));
        armFilters.forEach(filter -> filter.unmetValue().ifPresent(Pool::refuse));
    }

    private boolean isWhollyFilteredOut(DataFile file) {
        Fields ofFile = new Fields(Map.of(), given(file));
        // No short cut: each filter must see the file, to know its column's values.
        long refusals = filters.stream()
                .filter(filter -> ofFile.find(filter.column())
                        .filter(cell -> !filter.meet(cell))
                        .isPresent())
                .count();
        return refusals > 0;
    }

    private String describeFilters() {
        return "No row passes `where`: "
                + filters.stream().map(Condition::describeValues).collect(Collectors.joining("; "));
    }

    private static void refuse(String reason) {
        throw new DataException(reason);
    }
}

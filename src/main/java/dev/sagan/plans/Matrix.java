package dev.sagan.plans;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The combinations of variables that a job runs with. They can be counted without being listed.
 *
 * @param axes each holds alternatives, and a row takes one from every axis; none when the job has no matrix
 */
record Matrix(List<List<Map<String, String>>> axes, Set<String> variables) {
    static final Matrix NONE = new Matrix(List.of(), Set.of());
    private static final Pattern SHELL_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final Pattern RANGE = Pattern.compile("\\d+ ?(\\.{2,3}|[-–]) ?\\d+");

    static Matrix read(Value value) {
        if (value.isList()
                ? value.items().isEmpty()
                : value.isMap() && value.entries("").isEmpty()) {
            value.error("`matrix` is empty. Give it a variable, such as `SEED: [1, 2, 3]`, or remove it.");
            return NONE;
        }
        return value.isList() ? ofRows(value.items()) : ofCombinations(value.entries("SEED: [1, 2, 3]"));
    }

    static void checkVariableName(String name, Value value) {
        if (!SHELL_NAME.matcher(name).matches()) {
            value.error(
                    "`" + name
                            + "` cannot name an environment variable. Use letters, digits and `_`, and do not start with a digit.");
        } else if (name.startsWith("SAGAN_")) {
            value.error(
                    "`" + name + "` starts with `SAGAN_`, which is kept for the variables that Sagan sets. Rename it.");
        }
    }

    private static Matrix ofCombinations(Map<String, Value> variables) {
        List<List<Map<String, String>>> axes = new ArrayList<>();
        variables.forEach((name, values) -> {
            checkVariableName(name, values);
            warnOfRange(name, values);
            axes.add(values.levels().stream().map(level -> Map.of(name, level)).toList());
        });
        return new Matrix(axes, variables.keySet());
    }

    private static void warnOfRange(String name, Value values) {
        List<Value> items = values.items();
        if (items.size() == 1
                && items.getFirst().isUnquoted()
                && RANGE.matcher(items.getFirst().written()).matches()) {
            values.warning("`" + items.getFirst().written() + "` is one value, not a range. List each value, as in `"
                    + name + ": [1, 2, 3]`, or quote it if it is meant as text.");
        }
    }

    private static Matrix ofRows(List<Value> items) {
        Set<Map<String, String>> rows = new LinkedHashSet<>();
        Set<String> variables = new LinkedHashSet<>();
        for (Value item : items) {
            Map<String, String> row = new LinkedHashMap<>();
            item.entries("{SEED: 1, ARM: control}").forEach((name, value) -> {
                checkVariableName(name, value);
                row.put(name, value.textOrEmpty().orElse(""));
            });
            if (variables.isEmpty()) {
                variables.addAll(row.keySet());
            }
            if (item.isMap() && row.isEmpty()) {
                item.error("This row of `matrix` is empty. Give it variables or remove it.");
            } else if (item.isMap() && !variables.equals(row.keySet())) {
                item.error("Every row of `matrix` must set the same variables. Give this one "
                        + Spelling.list(variables) + ".");
            } else if (item.isMap() && !rows.add(row)) {
                item.error(
                        "This row of `matrix` repeats an earlier one. Remove it, or add a variable that tells them apart.");
            }
        }
        return new Matrix(List.of(List.copyOf(rows)), variables);
    }

    /** The number of rows, or {@link Integer#MAX_VALUE} if there are more. */
    int size() {
        long size = 1;
        for (List<Map<String, String>> axis : axes) {
            size = Math.min(size * axis.size(), Integer.MAX_VALUE);
        }
        return (int) size;
    }

    /** The last variable changes fastest. */
    Map<String, String> row(int index) {
        Map<String, String> row = new LinkedHashMap<>();
        int stride = size();
        for (List<Map<String, String>> axis : axes) {
            stride /= axis.size();
            row.putAll(axis.get(index / stride % axis.size()));
        }
        return row;
    }
}

package dev.sagan.tables;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Named columns, and rows of numbers, booleans, times, ids, texts and lists of texts. */
public record Table(List<String> columns, List<List<@Nullable Object>> rows) {
    /** Each row as an object, whose keys are in the columns' order. */
    public List<Map<String, @Nullable Object>> objects() {
        return rows.stream().map(this::named).toList();
    }

    private Map<String, @Nullable Object> named(List<@Nullable Object> row) {
        Map<String, @Nullable Object> cells = new LinkedHashMap<>();
        for (int column = 0; column < columns.size(); column++) {
            cells.put(columns.get(column), row.get(column));
        }
        return cells;
    }
}

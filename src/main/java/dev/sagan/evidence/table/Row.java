package dev.sagan.evidence.table;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of a file.
 *
 * @param cells the cells of the wanted {@link Columns} that the row has, under the names that were asked for
 * @param captures the keys that a JSON pointer captured on its way to the row
 * @param summary the label of a row that seems to sum up the rows above it, such as "Total"
 */
public record Row(
        long line,
        Map<String, Cell> cells,
        List<Map.Entry<String, String>> captures,
        @Nullable Cell summary) {}

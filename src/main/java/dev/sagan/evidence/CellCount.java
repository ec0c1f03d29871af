package dev.sagan.evidence;

import java.util.List;
import java.util.Map;

/**
 * The combinations that a prediction's {@code cells} planned for one group, against those that have rows.
 *
 * @param missing the first 200 of the cells that have no row, each as column to value
 */
public record CellCount(int planned, int present, List<Map<String, String>> missing) {
    static final int MOST_NAMED = 200;

    public CellCount {
        missing = List.copyOf(missing);
    }
}

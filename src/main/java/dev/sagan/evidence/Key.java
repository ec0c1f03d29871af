package dev.sagan.evidence;

import dev.sagan.evidence.table.Level;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The levels of several columns, which together name a group, a cluster or a planned cell. */
record Key(List<Level> levels) implements Comparable<Key> {
    Map<String, String> labelled(List<String> columns) {
        Map<String, String> labels = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            labels.put(columns.get(i), levels.get(i).label());
        }
        return labels;
    }

    @Override
    public int compareTo(Key other) {
        return Arrays.compare(levels.toArray(Level[]::new), other.levels.toArray(Level[]::new));
    }

    /** "seed 3, model small". */
    String name(List<String> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i) + " " + levels.get(i).label())
                .collect(Collectors.joining(", "));
    }
}

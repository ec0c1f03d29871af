package dev.sagan.evidence;

import dev.sagan.evidence.table.Level;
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
        for (int i = 0; i < Math.min(levels.size(), other.levels.size()); i++) {
            int order = levels.get(i).compareTo(other.levels.get(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(levels.size(), other.levels.size());
    }

    /** "seed 3, model small". */
    String name(List<String> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i) + " " + levels.get(i).label())
                .collect(Collectors.joining(", "));
    }
}

package dev.sagan.plots;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A plot's title, and the names of its axes. */
record Labels(String title, String horizontal, String vertical) {
    /** A column's name as words. */
    static String plain(String column) {
        return column.replace('_', ' ');
    }

    static String plain(List<String> columns) {
        return columns.stream().map(Labels::plain).collect(joining(" and "));
    }

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}

package dev.sagan.web.page;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** One page of a list that is newest first. Pages count from 1. */
public record Paged<T>(List<T> items, String path, int number, boolean hasOlder) {
    private static final int SIZE = 50;

    /** The reader is given a limit and an offset. */
    public static <T> Paged<T> read(String path, int wanted, BiFunction<Integer, Integer, List<T>> reader) {
        int number = Math.clamp(wanted, 1, Integer.MAX_VALUE / SIZE);
        List<T> items = reader.apply(SIZE + 1, (number - 1) * SIZE);
        return new Paged<>(items.stream().limit(SIZE).toList(), path, number, items.size() > SIZE);
    }

    public <R> Paged<R> map(Function<T, R> view) {
        return new Paged<>(items.stream().map(view).toList(), path, number, hasOlder);
    }

    public String href(int page) {
        return path + (path.contains("?") ? "&page=" : "?page=") + page;
    }

    public Live live() {
        return Live.onAnyChange(href(number));
    }
}

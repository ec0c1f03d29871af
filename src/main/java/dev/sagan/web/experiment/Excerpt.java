package dev.sagan.web.experiment;

import java.util.List;

/** The first items of a list that may be long. */
public record Excerpt<T>(List<T> items, int total) {
    static <T> Excerpt<T> of(List<T> all, int most, boolean whole) {
        return new Excerpt<>(whole || all.size() <= most ? all : all.subList(0, most), all.size());
    }

    public boolean isCut() {
        return items.size() < total;
    }
}

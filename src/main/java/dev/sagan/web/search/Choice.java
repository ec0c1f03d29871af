package dev.sagan.web.search;

import dev.sagan.search.Hit;
import dev.sagan.web.page.Icon;

/**
 * A line of the search box: a command or a record.
 *
 * @param note the keys that do the same, or what kind of record it is
 */
public record Choice(Icon icon, String marker, String label, String href, String note) {
    static Choice of(Hit hit) {
        return switch (hit.entity().kind()) {
            case TODO -> of(hit, Icon.CHECK, "Task");
            case CLEAN_RESULT -> of(hit, Icon.RESULTS, "Result");
            case PROJECT -> of(hit, Icon.PIPELINE, "Project");
            default -> of(hit, Icon.DOT, "Experiment");
        };
    }

    private static Choice of(Hit hit, Icon icon, String kind) {
        return new Choice(icon, hit.marker(), hit.title(), hit.href(), kind);
    }
}

package dev.sagan.web.search;

import dev.sagan.platform.Texts;
import dev.sagan.search.Hit;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.Prose;

/**
 * A line of the search box: a command or a record.
 *
 * @param note the keys that do the same, or what kind of record it is
 */
public record Choice(Icon icon, String marker, String label, String href, String note) {
    private static final int LONGEST_EXCERPT = 120;

    static Choice of(Hit hit) {
        return switch (hit.entity().kind()) {
            case TODO -> of(hit, Icon.CHECK, "Task");
            case CLEAN_RESULT -> of(hit, Icon.RESULTS, "Result");
            case PROJECT -> of(hit, Icon.PIPELINE, "Project");
            case DAILY_LOG_ENTRY ->
                new Choice(
                        Icon.JOURNAL,
                        hit.marker(),
                        Texts.cut(Prose.plain(hit.title()), LONGEST_EXCERPT),
                        hit.href(),
                        "Log entry");
            case WEEKLY_DIGEST -> of(hit, Icon.JOURNAL, "Digest");
            default -> of(hit, Icon.DOT, "Experiment");
        };
    }

    private static Choice of(Hit hit, Icon icon, String kind) {
        return new Choice(icon, hit.marker(), hit.title(), hit.href(), kind);
    }
}

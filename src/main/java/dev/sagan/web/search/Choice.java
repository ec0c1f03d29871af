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
        return new Choice(
                Icon.DOT,
                hit.found().marker(),
                hit.found().title(),
                hit.href(),
                hit.found().kind().label());
    }
}

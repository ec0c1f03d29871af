package dev.sagan.web.search;

import dev.sagan.web.page.Icon;

/**
 * A command of the search box.
 *
 * @param note the keys that do the same
 */
public record Choice(Icon icon, String label, String href, String note) {}

package dev.sagan.web.discussion;

import dev.sagan.web.page.Live;
import org.jspecify.annotations.Nullable;

/**
 * A record's discussion, on a page of its own.
 *
 * @param recordHref null if the reader has no page of the record
 */
public record CommentsPage(String title, @Nullable String recordHref, Discussion discussion) {
    public Live live() {
        return new Live(discussion.href(), discussion.about().id(), null);
    }
}

package dev.sagan.web.page;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How a page keeps itself up to date.
 *
 * @param source where to read it again
 * @param recordId the record whose changes matter; null for all
 * @param seal the seal that the page offers for approval, which no update may replace with another
 */
public record Live(
        String source, @Nullable UUID recordId, @Nullable String seal) {
    public static Live onAnyChange(String source) {
        return new Live(source, null, null);
    }

    public String stream() {
        return recordId == null ? "/changes" : "/changes?record=" + recordId;
    }
}

package dev.sagan.web.journal;

import dev.sagan.journal.LogEntry;
import dev.sagan.web.page.Paged;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

public record EntriesPage(LogEntry.@Nullable Kind kind, String words, ZoneId zone, Paged<EntryRow> rows) {
    public static String href(LogEntry.@Nullable Kind kind, String words) {
        return "/journal" + (kind == null ? "" : "/" + kind.code())
                + (words.isBlank() ? "" : "?q=" + URLEncoder.encode(words, StandardCharsets.UTF_8));
    }
}

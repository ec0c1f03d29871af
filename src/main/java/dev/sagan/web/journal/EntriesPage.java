package dev.sagan.web.journal;

import dev.sagan.journal.LogEntry;
import dev.sagan.web.page.Paged;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

public record EntriesPage(LogEntry.@Nullable Kind kind, ZoneId zone, Paged<EntryRow> rows) {}

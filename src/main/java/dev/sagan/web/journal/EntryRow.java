package dev.sagan.web.journal;

import dev.sagan.inbox.Label;
import dev.sagan.journal.LogEntry;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.State;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A log entry, with the record that it is about and the guests who have been sent it. */
public record EntryRow(LogEntry entry, @Nullable Label about, List<String> sentTo, int comments) {
    public State state() {
        Icon icon = switch (entry.kind()) {
            case NOTE -> Icon.DOT;
            case DECISION -> Icon.CHECK;
            case BLOCKER -> Icon.BLOCK;
            case CLEAN_RESULT -> Icon.RESULTS;
        };
        return State.notice(icon, entry.kind().label());
    }

    /** Whether Sagan wrote it, to say that a result was accepted. */
    public boolean isAnnouncement() {
        return !entry.sendable().equals(entry.entity());
    }

    public String path() {
        return "/journal/entries/" + entry.id();
    }

    public String shareHref() {
        return "/share/" + entry.sendable().kind().code() + "/"
                + entry.sendable().id();
    }
}

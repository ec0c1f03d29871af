package dev.sagan.sharing;

import dev.sagan.journal.DailyLog;
import dev.sagan.journal.Digest;
import dev.sagan.journal.Digests;
import dev.sagan.journal.LogEntry;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** The journal's records, for {@link GuestViews}, which drops the parts that are empty. */
@Component
class JournalViews {
    private final DailyLog log;
    private final Digests digests;

    JournalViews(DailyLog log, Digests digests) {
        this.log = log;
        this.digests = digests;
    }

    GuestView entry(UUID id) {
        LogEntry entry = log.get(id);
        boolean withdrawn = entry.archivedAt() != null;
        List<GuestView.Part> parts = List.of(
                warning(entry.retracted(), "A result that this rests on has been retracted. Do not rely on it."),
                new GuestView.Part(entry.kind().label(), withdrawn ? "" : entry.bodyMd()));
        return new GuestView(
                entry.entity(),
                "Log entry",
                entry.title(),
                withdrawn ? "withdrawn" : "in the log",
                parts,
                entry.updatedAt());
    }

    GuestView digest(UUID id) {
        Digest digest = digests.get(id);
        List<GuestView.Part> parts = List.of(
                warning(
                        !digests.retractedSince(digest).isEmpty(),
                        "A result of this week has been retracted since this was drafted. Ask which, before you rely on one."),
                new GuestView.Part("Digest", digest.bodyMd()));
        return new GuestView(
                digest.entity(), "Weekly digest", digest.title(), digest.origin(), parts, digest.updatedAt());
    }

    private static GuestView.Part warning(boolean applies, String text) {
        return new GuestView.Part("Retracted", applies ? text : "");
    }
}

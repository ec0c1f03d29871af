package dev.sagan.journal;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a snapshot may draw on: one day's entries, less retracted results and the snapshot itself, and the answer. */
record SnapshotSource(List<LogEntry> entries, @Nullable String answer) {
    private static final int MOST_QUOTED = 3;

    static SnapshotSource of(List<LogEntry> ofTheDay, Snapshot snapshot) {
        return new SnapshotSource(
                ofTheDay.stream()
                        .filter(entry -> !entry.retracted() && !entry.id().equals(snapshot.entryId()))
                        .toList(),
                snapshot.answer());
    }

    String log() {
        return entries.stream().map(LogEntry::item).collect(Collectors.joining("\n"));
    }

    String text() {
        return log() + "\n\n" + requireNonNullElse(answer, "");
    }

    /** The answer as the finding, over the latest entries of each kind. */
    String factualDraft() {
        return Stream.of(
                        "**Finding.** " + answer,
                        part(
                                "Evidence",
                                entries.stream().anyMatch(entry -> entry.kind() == LogEntry.Kind.CLEAN_RESULT)
                                        ? LogEntry.Kind.CLEAN_RESULT
                                        : LogEntry.Kind.NOTE),
                        part("Caveat", LogEntry.Kind.BLOCKER),
                        part("Decided", LogEntry.Kind.DECISION))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n"));
    }

    private String part(String lead, LogEntry.Kind kind) {
        String items = entries.reversed().stream()
                .filter(entry -> entry.kind() == kind)
                .limit(MOST_QUOTED)
                .map(entry -> "- " + entry.bodyMd().replace("\n", "\n  "))
                .collect(Collectors.joining("\n"));
        return items.isEmpty() ? "" : "**" + lead + ".**\n\n" + items;
    }
}

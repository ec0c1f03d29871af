package dev.sagan.api;

import dev.sagan.inbox.Label;
import dev.sagan.journal.Digest;
import dev.sagan.journal.LogEntry;
import dev.sagan.journal.Snapshot;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.Trail;
import jakarta.validation.constraints.NotNull;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The daily log, its snapshot, the trail and digests, as they are taken and sent. */
public final class JournalJson {
    private JournalJson() {}

    /** Entries are in the order in which they were written, so {@code position} is always 0. */
    public record EntryView(
            UUID id,
            LocalDate day,
            LogEntry.Kind kind,
            String bodyMd,
            @Nullable EntityKind entityKind,
            @Nullable UUID entityId,
            int position,
            boolean retracted,
            String authorKind,
            @Nullable Instant archivedAt,
            Instant createdAt,
            Instant updatedAt) {
        static EntryView of(LogEntry entry) {
            return new EntryView(
                    entry.id(),
                    entry.day(),
                    entry.kind(),
                    entry.bodyMd(),
                    entry.entityKind(),
                    entry.entityId(),
                    0,
                    entry.retracted(),
                    entry.authorKind(),
                    entry.archivedAt(),
                    entry.createdAt(),
                    entry.updatedAt());
        }
    }

    public record DayLog(LocalDate day, String timeZone, List<EntryView> entries) {}

    public record EntryList(List<EntryView> entries) {}

    public record NewEntry(
            @NotNull LogEntry.Kind kind,
            @NotNull String bodyMd,
            @Nullable String day,
            @Nullable EntityKind entityKind,
            @Nullable UUID entityId) {}

    public record EntryChange(
            LogEntry.@Nullable Kind kind,
            @Nullable String bodyMd,
            @Nullable Boolean archived) {}

    public record EntryReply(boolean ok, EntryView entry) {
        static EntryReply of(LogEntry entry) {
            return new EntryReply(true, EntryView.of(entry));
        }
    }

    public record TrailStep(
            UUID id,
            EntityKind entityKind,
            UUID entityId,
            String record,
            String action,
            String why,
            String actorKind,
            Instant createdAt) {
        static TrailStep of(Trail.Step step, Label about) {
            return new TrailStep(
                    step.id(),
                    step.entityKind(),
                    step.entityId(),
                    about.name(),
                    step.action(),
                    step.why(),
                    step.actorKind(),
                    step.createdAt());
        }
    }

    public record DayTrail(LocalDate day, List<TrailStep> trail) {}

    public record SnapshotAsk(@Nullable String day) {}

    public record SnapshotAnswer(
            @Nullable String day, @NotNull String answer) {}

    public record SnapshotSave(
            @Nullable String day, @Nullable String bodyMd) {}

    public record SnapshotReply(@Nullable Snapshot snapshot) {}

    public record DigestList(List<Digest> digests) {}

    public record DigestReply(boolean ok, Digest digest) {}

    /** {@code sentAt} says whether to mark it as sent. */
    public record DigestChange(
            @Nullable String bodyMd,
            @Nullable Integer baseRevision,
            @Nullable Boolean sentAt) {}
}

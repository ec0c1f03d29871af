package dev.sagan.journal;

import dev.sagan.platform.Coded;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the daily log.
 *
 * @param day set when it is written, so a later change of time zone moves nothing
 * @param retracted whether it is about a retracted result, or is a snapshot that drew on one
 */
public record LogEntry(
        UUID id,
        LocalDate day,
        Kind kind,
        String bodyMd,
        @Nullable EntityKind entityKind,
        @Nullable UUID entityId,
        boolean retracted,
        String authorKind,
        @Nullable Instant archivedAt,
        Instant createdAt,
        Instant updatedAt) {
    public enum Kind implements Coded {
        NOTE("Note"),
        DECISION("Decision"),
        BLOCKER("Blocker"),
        CLEAN_RESULT("Result");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    public Entity entity() {
        return new Entity(EntityKind.DAILY_LOG_ENTRY, id);
    }

    public Optional<Entity> about() {
        return entityKind == null || entityId == null
                ? Optional.empty()
                : Optional.of(new Entity(entityKind, entityId));
    }

    /** What to send for it: the result that it only announces, or else the entry itself. */
    public Entity sendable() {
        return authorKind.equals(Actor.SYSTEM.kind()) ? about().orElse(entity()) : entity();
    }

    public String title() {
        return kind.label() + " of " + Days.brief(day);
    }

    public String href() {
        return Days.href(day) + "#entry-" + id;
    }

    /** The results that these are about, and that stand. */
    static List<UUID> resultIds(List<LogEntry> entries) {
        return entries.stream()
                .filter(entry -> entry.entityKind() == EntityKind.CLEAN_RESULT && !entry.retracted())
                .flatMap(entry -> entry.about().stream())
                .map(Entity::id)
                .distinct()
                .toList();
    }

    /** As an item of a Markdown list. */
    String item() {
        return "- " + kind.label() + (retracted ? ", since retracted" : "") + ": " + bodyMd.replace("\n", "\n  ");
    }
}

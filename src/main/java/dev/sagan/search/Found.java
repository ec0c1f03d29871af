package dev.sagan.search;

import dev.sagan.platform.Coded;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jooq.Record;
import org.jspecify.annotations.Nullable;

/**
 * A record as the index knows it.
 *
 * @param marker such as "#12" or "T3", or the date of a log entry or digest; empty if it has none
 * @param finding what an experiment found, in a line
 */
public record Found(
        RecordKind kind,
        UUID id,
        String marker,
        String title,
        String href,
        @Nullable UUID projectId,
        @Nullable String status,
        @Nullable Outcome outcome,
        @Nullable String finding,
        Instant updatedAt) {
    static final String COLUMNS = "id, kind, marker, title, href, project_id, status, outcome, finding, updated_at";

    static Found read(Record row, RecordKinds kinds) {
        String outcome = row.get("outcome", String.class);
        return new Found(
                kinds.of(row.get("kind", String.class)),
                row.get("id", UUID.class),
                row.get("marker", String.class),
                row.get("title", String.class),
                row.get("href", String.class),
                row.get("project_id", UUID.class),
                row.get("status", String.class),
                outcome == null ? null : Coded.parse(Outcome.class, outcome),
                row.get("finding", String.class),
                row.get("updated_at", Instant.class));
    }

    /** Its outcome or else its status, in lower-case words. Empty if it has neither. */
    public String standing() {
        if (outcome != null) {
            return outcome.label().toLowerCase(Locale.ROOT);
        }
        return status == null ? "" : status.replace('_', ' ');
    }

    /** Its name, how it stands and what it found, for an agent's material. */
    public String line() {
        return (marker + " " + title).strip()
                + (standing().isEmpty() ? "" : " (" + standing() + ")")
                + (finding == null ? "" : ". Its result: " + finding);
    }

    /** Only for a kind that has numbers: 12 for "#12". */
    public int number() {
        return Integer.parseInt(marker.substring(1));
    }

    /** Empty for a kind that nothing else can be about, such as a chat. */
    public Optional<Entity> entity() {
        return Coded.find(EntityKind.class, kind.code()).map(entityKind -> new Entity(entityKind, id));
    }
}

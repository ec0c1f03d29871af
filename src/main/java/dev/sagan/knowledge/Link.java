package dev.sagan.knowledge;

import dev.sagan.timeline.Entity;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A typed link that somebody made between two records. The API calls it an edge. */
public record Link(
        UUID id,
        Entity from,
        LinkType type,
        Entity to,
        @Nullable String note,
        Instant createdAt) {

    public Entity otherThan(Entity end) {
        return from.equals(end) ? to : from;
    }
}

package dev.sagan.timeline;

import java.util.UUID;

/** One record, of any kind. */
public record Entity(EntityKind kind, UUID id) {
    public static Entity experiment(UUID id) {
        return new Entity(EntityKind.EXPERIMENT, id);
    }
}

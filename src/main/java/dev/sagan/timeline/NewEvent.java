package dev.sagan.timeline;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** An event to append. Metadata is free-form by contract, so it stays JSON. */
public record NewEvent(
        EventType type,
        Actor actor,
        @Nullable String fromStatus,
        @Nullable String toStatus,
        @Nullable String note,
        @Nullable ObjectNode metadata) {

    public static NewEvent of(EventType type, Actor actor, @Nullable String note) {
        return new NewEvent(type, actor, null, null, note, null);
    }

    public static NewEvent marker(Marker marker, Actor actor, String note) {
        return of(EventType.NOTE, actor, note).with(marker.metadata());
    }

    public NewEvent with(ObjectNode newMetadata) {
        return new NewEvent(type, actor, fromStatus, toStatus, note, newMetadata);
    }
}

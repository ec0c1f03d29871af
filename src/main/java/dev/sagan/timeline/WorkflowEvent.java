package dev.sagan.timeline;

import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

public record WorkflowEvent(
        UUID id,
        EntityKind entityKind,
        UUID entityId,
        EventType eventType,
        @Nullable String fromStatus,
        @Nullable String toStatus,
        String actorKind,
        @Nullable UUID actorUserId,
        @Nullable String note,
        @Nullable ObjectNode metadata,
        boolean posted,
        Instant createdAt) {

    public Optional<String> marker() {
        return metadata == null
                ? Optional.empty()
                : metadata.path(Marker.METADATA_KEY).stringValueOpt();
    }
}

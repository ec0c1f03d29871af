package dev.sagan.access;

import dev.sagan.timeline.Entity;
import java.time.Instant;
import java.util.UUID;

/** A guest's role on one record or project. */
public record Membership(UUID id, UUID userId, Entity entity, Account.Role role, Instant createdAt) {
    /** Whether it extends to what its record holds. */
    boolean reachesWithin() {
        return role != Account.Role.MENTOR;
    }
}

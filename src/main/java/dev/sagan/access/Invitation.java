package dev.sagan.access;

import dev.sagan.timeline.Entity;
import java.time.Instant;
import java.util.UUID;

/** An offer of one membership to one address. */
public record Invitation(
        UUID id, String email, Account.Role role, Entity entity, Instant createdAt, Instant expiresAt) {
    /** An invitation that has just been made. This is the only time that its link is known. */
    public record Created(Invitation invitation, String token) {
        public String path() {
            return "/invite/" + token;
        }

        @Override
        public String toString() {
            return invitation.toString();
        }
    }

    public record Accepted(Session session, Membership membership) {}
}

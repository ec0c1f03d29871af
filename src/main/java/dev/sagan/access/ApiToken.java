package dev.sagan.access;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What is kept of an API token. The prefix is its first characters, by which the owner tells it from others. */
public record ApiToken(
        UUID id,
        String name,
        String prefix,
        boolean mayApprove,
        Instant createdAt,
        @Nullable Instant lastUsedAt,
        @Nullable Instant expiresAt) {

    /** A token that has just been made. This is the only time that its text is known. */
    public record Created(ApiToken token, String plaintext) {
        @Override
        public String toString() {
            return token.toString();
        }
    }
}

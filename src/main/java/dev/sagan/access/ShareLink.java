package dev.sagan.access;

import dev.sagan.platform.Coded;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.UUID;

/** Lets whoever has it read one thing, with no account. The path goes after the server's address. */
public record ShareLink(UUID id, Kind kind, UUID subjectId, String token, Instant createdAt, Instant expiresAt) {
    public enum Kind implements Coded {
        CLEAN_RESULT("/r/"),
        DIGEST("/d/"),
        PROJECT("/p/");

        private final String prefix;

        Kind(String prefix) {
            this.prefix = prefix;
        }
    }

    public String path() {
        return kind.prefix + token;
    }

    @Override
    public String toString() {
        return "Link to " + kind.code() + " " + subjectId;
    }

    public Entity subject() {
        return new Entity(
                switch (kind) {
                    case CLEAN_RESULT -> EntityKind.CLEAN_RESULT;
                    case PROJECT -> EntityKind.PROJECT;
                    case DIGEST -> EntityKind.WEEKLY_DIGEST;
                },
                subjectId);
    }
}

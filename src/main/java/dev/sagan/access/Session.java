package dev.sagan.access;

import java.util.UUID;

/** A session that has just begun. This is the only time that its token is known. */
public record Session(UUID userId, String token) {
    @Override
    public String toString() {
        return "Session of " + userId;
    }
}

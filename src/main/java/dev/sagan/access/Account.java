package dev.sagan.access;

import dev.sagan.platform.Coded;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The address is null until the owner sets it, with a password. */
public record Account(
        UUID id, @Nullable String email, @Nullable String displayName, Role role, boolean hasPassword) {
    public enum Role implements Coded {
        OWNER
    }
}

package dev.sagan.access;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Coded;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The address is null for an owner who has set none, and for a person who was removed. */
public record Account(
        UUID id, @Nullable String email, @Nullable String displayName, Role role, boolean hasPassword) {
    public enum Role implements Coded {
        OWNER,
        COLLABORATOR,
        MENTOR,
        VIEWER
    }

    /** What other people see, which for the owner is never the address. */
    public String name() {
        if (displayName != null) {
            return displayName;
        }
        return role == Role.OWNER ? "The owner" : requireNonNullElse(email, "A former guest");
    }
}

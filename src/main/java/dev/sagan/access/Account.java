package dev.sagan.access;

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

    /** What other people see, which is never the address. */
    public String name() {
        if (displayName != null) {
            return displayName;
        }
        if (role == Role.OWNER) {
            return "The owner";
        }
        return email == null ? "A former guest" : email.substring(0, email.indexOf('@'));
    }
}

package dev.sagan.timeline;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Who did something. The kind is an open set, as other people's scripts name their own. */
public record Actor(String kind, @Nullable UUID userId) {
    public static final Actor SYSTEM = new Actor("system", null);
    public static final Actor AGENT = new Actor("agent", null);

    public static Actor user(UUID userId) {
        return new Actor("user", userId);
    }
}

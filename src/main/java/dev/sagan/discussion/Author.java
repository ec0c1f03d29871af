package dev.sagan.discussion;

import dev.sagan.platform.Coded;
import dev.sagan.timeline.Actor;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Who wrote a comment. */
public record Author(
        Kind kind, @Nullable UUID userId, @Nullable UUID agentRunId) {
    public static final Author SYSTEM = new Author(Kind.SYSTEM, null, null);

    public enum Kind implements Coded {
        HUMAN,
        CLAUDE,
        CODEX,
        SYSTEM;

        public String label() {
            return switch (this) {
                case HUMAN -> "Owner";
                case CLAUDE -> "Claude";
                case CODEX -> "Codex";
                case SYSTEM -> "Sagan";
            };
        }
    }

    public static Author person(Actor actor) {
        return new Author(Kind.HUMAN, actor.userId(), null);
    }
}

package dev.sagan.discussion;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.Provider;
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

        public static Kind of(Provider provider) {
            return switch (provider) {
                case CLAUDE_CODE -> CLAUDE;
                case CODEX -> CODEX;
            };
        }
    }

    public static Author of(AgentRun run) {
        return new Author(Kind.of(run.provider()), null, run.id());
    }

    public static Author person(Actor actor) {
        return new Author(Kind.HUMAN, actor.userId(), null);
    }
}

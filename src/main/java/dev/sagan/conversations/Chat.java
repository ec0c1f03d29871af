package dev.sagan.conversations;

import dev.sagan.agents.AgentRun;
import dev.sagan.discussion.Author;
import dev.sagan.platform.Coded;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.todos.Todo;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A saved conversation of the owner's.
 *
 * @param title the start of its first message
 * @param mode that of its last message
 * @param about null for everything
 * @param projectId whose repository is read or changed, in place of its record's
 */
public record Chat(
        UUID id,
        @Nullable String title,
        Mode mode,
        @Nullable Entity about,
        @Nullable UUID projectId,
        boolean archived,
        Instant createdAt,
        Instant updatedAt) {
    public static final int LONGEST_MESSAGE = 10_000;

    public enum Mode implements Coded {
        CHAT,
        IMPROVE
    }

    /**
     * A message, and what came of it.
     *
     * @param task holds the change, for a message in Improve mode
     * @param reply null unless the run has completed
     */
    public record Exchange(
            UUID id,
            String body,
            Instant sentAt,
            AgentRun run,
            @Nullable Todo task,
            @Nullable String reply) {
        public boolean isUnderWay() {
            return run.status().isWorking() || (task != null && task.phase().isSagans());
        }

        public String agent() {
            return Author.Kind.of(run.provider()).label();
        }
    }

    public Entity entity() {
        return new Entity(EntityKind.CHAT, id);
    }

    public String href() {
        return "/chat/" + id;
    }
}

package dev.sagan.todos;

import static java.util.Objects.requireNonNull;

import dev.sagan.platform.Sha256;
import dev.sagan.platform.Texts;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A piece of work that is no experiment. */
public record Todo(
        UUID id,
        int number,
        TodoDetails details,
        TodoProgress progress,
        @Nullable ProposedPlan plan,
        @Nullable Commits commits,
        Instant createdAt,
        Instant updatedAt) {

    /** The planner's latest, unless it was rejected. */
    public record ProposedPlan(UUID runId, String markdown, boolean approved) {
        public String sha256() {
            return Sha256.of(markdown);
        }
    }

    /** Where the branch began, and the agent's last commit on it. */
    public record Commits(String base, String head) {}

    public Phase phase() {
        return progress.phase();
    }

    public TodoStatus status() {
        return progress.status();
    }

    public Assignment requireAssignment() {
        return requireNonNull(progress.assignment(), "No agent has been sent");
    }

    public Entity entity() {
        return new Entity(EntityKind.TODO, id);
    }

    /** "T12". */
    public String marker() {
        return "T" + number;
    }

    /** The id is in the name so that no branch of the owner's, or of another installation, is overwritten. */
    public String branchName() {
        return "sagan/task-" + number + "-" + Texts.shortHash(id.toString());
    }

    public String href() {
        return "/e/todo/" + id;
    }
}

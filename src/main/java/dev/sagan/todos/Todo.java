package dev.sagan.todos;

import static java.util.Objects.requireNonNull;

import dev.sagan.platform.Sha256;
import dev.sagan.platform.Texts;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A piece of work that is no experiment. {@code convertedTo} is the experiment that took its place. */
public record Todo(
        UUID id,
        int number,
        TodoDetails details,
        TodoProgress progress,
        @Nullable ProposedPlan plan,
        @Nullable Commits commits,
        @Nullable UUID convertedTo,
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

    /** Whether it can become an experiment: it is open, and no agent has been sent. */
    public boolean isConvertible() {
        return convertedTo == null && progress.assignment() == null && !status().isClosed();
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

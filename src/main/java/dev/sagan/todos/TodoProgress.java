package dev.sagan.todos;

import dev.sagan.experiments.Blocker;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The part of a task that the workflow changes.
 *
 * @param attempt grows with every move, so that a step which read an earlier state can tell
 * @param assignment null until an agent is first sent
 */
public record TodoProgress(
        TodoStatus status,
        Phase phase,
        Instant since,
        int attempt,
        @Nullable Assignment assignment,
        @Nullable Blocker blocker) {}

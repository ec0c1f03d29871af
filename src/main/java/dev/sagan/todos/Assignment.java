package dev.sagan.todos;

import dev.sagan.timeline.Entity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What agents were last set to do for a task. Stored as JSON with it.
 *
 * @param phase planning, implementing or checking: where Retry leads
 * @param scope what the runs are filed under: the task, or the record that a run was asked for on
 * @param role one of the project's own, or null for the built-in one
 * @param requests all that the owner has added to the task's text, oldest first
 * @param feedback what stopped the last try
 * @param failedChecks in a row
 */
public record Assignment(
        Phase phase,
        Entity scope,
        @Nullable String role,
        List<String> requests,
        @Nullable String feedback,
        int failedChecks) {
    public Assignment in(Phase next) {
        return new Assignment(next, scope, role, requests, feedback, failedChecks);
    }

    public Assignment told(@Nullable String news, int failed) {
        return new Assignment(phase, scope, role, requests, news, failed);
    }
}

package dev.sagan.experiments;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The part of an experiment that the workflow changes.
 *
 * @param route null for a record that Sagan does not drive
 * @param attempt grows with every move, so that a step which read an earlier state can tell
 * @param resumeStatus where Retry or Resume leads
 * @param setbacks how often in a row an agent's work has been sent back
 * @param feedback what the next agent must address
 */
public record Progress(
        Status status,
        Instant since,
        @Nullable Route route,
        int attempt,
        @Nullable Status resumeStatus,
        @Nullable Blocker blocker,
        int setbacks,
        @Nullable String feedback) {

    public Progress on(Route newRoute) {
        return new Progress(status, since, newRoute, attempt, resumeStatus, blocker, setbacks, feedback);
    }
}

package dev.sagan.experiments;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Why the work has stopped, and the one thing to do about it. Stored as JSON with the experiment.
 *
 * @param evidence the end of a log, or a list of errors
 */
public record Blocker(
        String cause,
        String fix,
        @Nullable String evidence,
        @Nullable UUID jobId,
        @Nullable UUID agentRunId) {
    public static Blocker of(String cause, String fix) {
        return new Blocker(cause, fix, null, null, null);
    }
}

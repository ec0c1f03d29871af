package dev.sagan.inbox;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What Sagan is doing for a record.
 *
 * @param phase a word or two: "Implementing"
 * @param detail "1 of 4 jobs finished"
 * @param progressPct over all its jobs, while they run
 */
public record Activity(
        Label label,
        String phase,
        String detail,
        @Nullable Double progressPct,
        Instant lastSignOfLife,
        @Nullable UUID agentRunId) {

    Activity noting(String more) {
        return new Activity(
                label,
                phase,
                detail.isEmpty() ? more : detail + (detail.endsWith(".") ? " " : ". ") + more,
                progressPct,
                lastSignOfLife,
                agentRunId);
    }
}

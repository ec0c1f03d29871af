package dev.sagan.results;

import dev.sagan.platform.Coded;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An agent's work on the next version of a result.
 *
 * @param baseVersionId the version that it starts from
 * @param setback why it ended with the result unchanged
 */
public record Rewrite(
        UUID id,
        UUID resultId,
        Purpose purpose,
        UUID baseVersionId,
        List<Ask> asks,
        boolean ended,
        @Nullable String setback) {
    public enum Purpose implements Coded {
        IMPROVE,
        REINTERPRET,
        CLEAN_RESULT
    }

    /** A thread as the agent was given it. Stored as JSON. */
    public record Ask(String label, UUID commentId, boolean quickFollowUp, String transcript) {}
}

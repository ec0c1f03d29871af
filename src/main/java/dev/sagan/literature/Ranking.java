package dev.sagan.literature;

import dev.sagan.platform.Coded;
import dev.sagan.timeline.Entity;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How much a paper matters to the work in hand.
 *
 * @param score from 0 to 100
 * @param category null if its words give no sign of one
 * @param agentRunId null if it was ranked by its words alone
 */
public record Ranking(
        int score,
        @Nullable Category category,
        List<Bearing> bearings,
        @Nullable UUID agentRunId,
        Instant rankedAt) {

    public enum Category implements Coded {
        NEW_RESEARCH,
        LINKED_TO_RESULTS,
        FOUNDATIONAL,
        METHODS,
        THREATS,
        GENERAL_IMPORTANT
    }

    /** A belief, an experiment or a project that the paper bears on. */
    public record Bearing(Entity entity, String title, String href, boolean threatens) {}
}

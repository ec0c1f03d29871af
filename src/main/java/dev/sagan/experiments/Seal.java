package dev.sagan.experiments;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A plan version made ready to run. It is made when the plan is proposed, so the owner sees the very hash that an
 * approval names; it allows nothing until {@code approvedAt} is set.
 *
 * @param uncommittedChanges what the repository held at the time that is not in the commit
 * @param followsARun whether work was done under an earlier seal, all of which this one repeats
 * @param stale whether the idea has changed since the planner was told it
 * @param agentRunId the run that wrote the plan
 */
public record Seal(
        UUID id,
        UUID experimentId,
        int planVersion,
        String hash,
        SealedPlan plan,
        List<String> uncommittedChanges,
        boolean followsARun,
        boolean stale,
        @Nullable UUID agentRunId,
        @Nullable Instant approvedAt,
        Instant createdAt) {}

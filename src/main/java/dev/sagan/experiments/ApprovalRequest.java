package dev.sagan.experiments;

import dev.sagan.platform.Coded;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A request that the owner decide on a plan, and the decision. A record that Sagan does not drive has no seal. */
public record ApprovalRequest(
        UUID id,
        UUID experimentId,
        Kind kind,
        State status,
        @Nullable UUID sealId,
        @Nullable UUID agentRunId,
        String title,
        @Nullable String bodyMd,
        @Nullable UUID requestedBy,
        @Nullable UUID resolvedBy,
        @Nullable String resolvedNote,
        @Nullable Instant resolvedAt,
        Instant createdAt,
        Instant updatedAt) {

    public enum Kind implements Coded {
        EXPERIMENT_PLAN
    }

    public enum State implements Coded {
        PENDING,
        APPROVED,
        DEFERRED,
        REJECTED,
        CANCELLED
    }
}

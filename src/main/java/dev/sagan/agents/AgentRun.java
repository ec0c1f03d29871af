package dev.sagan.agents;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One role at work on one task.
 *
 * @param aside whether it is a question or a task's work, and so no stage of an experiment
 * @param checkout null for a closed-book run
 * @param headCommit where its work ended, once a run with a branch has completed; {@code commit} if it changed nothing
 * @param costUsd its tokens at list prices; null until it has used any
 * @param lastError its failure as one text
 * @param waiting why it is queued; a run that is to be resumed is queued again
 * @param cloneKept whether its work could not be saved, and is still in its clone
 */
public record AgentRun(
        UUID id,
        String key,
        Persona persona,
        AgentRunKind kind,
        Provider provider,
        AgentRunStatus status,
        String request,
        Entity scope,
        boolean aside,
        @Nullable Checkout checkout,
        @Nullable String branchName,
        @Nullable String headCommit,
        @Nullable BigDecimal costUsd,
        Tokens tokens,
        @Nullable String lastError,
        @Nullable RunFailure failure,
        @Nullable RunWait waiting,
        int resumes,
        boolean cloneKept,
        @Nullable UUID approvedBy,
        @Nullable Instant approvedAt,
        @Nullable Instant startedAt,
        @Nullable Instant completedAt,
        @Nullable Instant lastEventAt,
        Instant createdAt,
        Instant updatedAt) {

    /** The code that a run started from. */
    public record Checkout(UUID projectId, String commit) {}

    /** Whether it has its material and nothing else. */
    public boolean isClosedBook() {
        return checkout == null;
    }

    public UUID projectId() {
        return requireCheckout().projectId();
    }

    public String commit() {
        return requireCheckout().commit();
    }

    private Checkout requireCheckout() {
        return Objects.requireNonNull(checkout, "A closed-book run has no project");
    }

    public Role role() {
        return persona.role();
    }

    static AgentRun of(AgentRunsRecord row) {
        return new AgentRun(
                row.getId(),
                row.getRequestKey(),
                new Persona(Coded.parse(Role.class, row.getRole()), row.getRoleName()),
                Coded.parse(AgentRunKind.class, row.getKind()),
                Coded.parse(Provider.class, row.getProvider()),
                Coded.parse(AgentRunStatus.class, row.getStatus()),
                row.getRequest(),
                new Entity(Coded.parse(EntityKind.class, row.getScopeKind()), row.getScopeId()),
                row.getAside(),
                row.getProjectId() == null ? null : new Checkout(row.getProjectId(), row.getStartCommit()),
                row.getBranchName(),
                row.getHeadCommit(),
                row.getCostUsd(),
                new Tokens(
                        row.getInputTokens(),
                        row.getCacheWriteTokens(),
                        row.getCachedInputTokens(),
                        row.getOutputTokens()),
                row.getLastError(),
                Json.fromNullableColumn(row.getFailure(), RunFailure.class),
                Json.fromNullableColumn(row.getWaiting(), RunWait.class),
                row.getResumes(),
                row.getCloneKept(),
                row.getApprovedBy(),
                row.getApprovedAt(),
                row.getStartedAt(),
                row.getCompletedAt(),
                row.getLastEventAt(),
                row.getCreatedAt(),
                row.getUpdatedAt());
    }
}

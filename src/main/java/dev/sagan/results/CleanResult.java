package dev.sagan.results;

import dev.sagan.timeline.Actor;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A one-screen write-up. Its filled body shows a plot as an image whose address is {@link #figureUrl}. */
public record CleanResult(
        UUID id,
        Source source,
        ResultText text,
        boolean hasArtifacts,
        ResultStatus status,
        @Nullable Retraction retraction,
        @Nullable UUID approvedBy,
        @Nullable Instant approvedAt,
        @Nullable Instant archivedAt,
        Instant createdAt,
        Instant updatedAt) {

    /** What it reports on, and the agent that wrote it, if one did. */
    public record Source(
            @Nullable UUID experimentId,
            @Nullable UUID runId,
            @Nullable UUID agentRunId) {}

    public record Version(
            UUID id,
            UUID cleanResultId,
            ResultText text,
            String authorKind,
            @Nullable UUID editedBy,
            @Nullable UUID agentRunId,
            Instant createdAt) {
        public boolean isByHand() {
            return !authorKind.equals(Actor.AGENT.kind()) && !authorKind.equals(Actor.SYSTEM.kind());
        }
    }

    /** Of the figure at this place among its figures, counting from 1. */
    public static String figureUrl(UUID id, int number) {
        return "/api/clean-results/" + id + "/figure.svg" + (number == 1 ? "" : "?n=" + number);
    }

    /** Its page. */
    public String href() {
        return "/clean-results/" + id;
    }
}

package dev.sagan.agents;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One entry of a run's transcript. Positions count from 1, without gaps. */
public record AgentRunEvent(
        UUID id,
        UUID runId,
        long position,
        String eventType,
        @Nullable String body,
        @Nullable JsonNode metadata,
        Instant createdAt) {}

package dev.sagan.agents;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;

/** A run completed, failed or was cancelled. Enqueued in the transaction that recorded it. */
public record AgentRunEnded(UUID runId, UUID experimentId) implements Task {}

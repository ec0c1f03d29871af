package dev.sagan.agents;

import dev.sagan.platform.tasks.Task;
import dev.sagan.timeline.Entity;
import java.util.UUID;

/** A run completed, failed or was cancelled. Enqueued in the transaction that recorded it. */
public record AgentRunEnded(UUID runId, Entity scope) implements Task {}

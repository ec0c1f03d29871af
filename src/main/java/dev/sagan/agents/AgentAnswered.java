package dev.sagan.agents;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;

/** A run completed, with an answer. Enqueued in the transaction that recorded it. */
public record AgentAnswered(UUID runId) implements Task {}

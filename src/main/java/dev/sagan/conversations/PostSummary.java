package dev.sagan.conversations;

import dev.sagan.platform.tasks.Task;
import java.time.Instant;
import java.util.UUID;

/** Waits for the run that sums up a thread, as that was resolved at this time. */
record PostSummary(UUID runId, UUID threadId, Instant resolvedAt) implements Task {}

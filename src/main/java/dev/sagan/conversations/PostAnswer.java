package dev.sagan.conversations;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;

/** Waits for a run that answers a comment, and posts what came of it. */
record PostAnswer(UUID runId) implements Task {}

package dev.sagan.workflow;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;

/** Look at an experiment, and do whatever its status calls for. */
record Advance(UUID experimentId) implements Task {}

package dev.sagan.compute;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;

/** A job began to run, or ended. */
public record JobChanged(UUID jobId, UUID experimentId) implements Task {}

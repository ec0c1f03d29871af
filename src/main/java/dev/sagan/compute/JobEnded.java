package dev.sagan.compute;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * News that one try of a planned job has ended. It comes again if the job is collected again.
 *
 * @param metricsSha256 its stored metrics file, if it wrote one and that could be fetched
 */
public record JobEnded(UUID jobId, @Nullable String metricsSha256) implements Task {}

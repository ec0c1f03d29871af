package dev.sagan.compute;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;

/** One or more of an experiment's jobs began to run, or ended. A burst of such news makes one task. */
public record JobsChanged(UUID experimentId) implements Task {
    @Override
    public String key() {
        return experimentId.toString();
    }
}

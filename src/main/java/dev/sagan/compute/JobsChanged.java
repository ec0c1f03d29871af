package dev.sagan.compute;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;

/** One or more of a record's jobs began to run, or ended. A burst of such news makes one task. */
public record JobsChanged(UUID scopeId) implements Task {
    @Override
    public String key() {
        return scopeId.toString();
    }
}

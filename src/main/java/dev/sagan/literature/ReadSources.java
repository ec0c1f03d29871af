package dev.sagan.literature;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;

/** One task for each kind, so that a slow service holds up no other. */
record ReadSources(UUID runId, PaperSource.Kind kind) implements Task {
    @Override
    public String key() {
        return runId + ":" + kind.code();
    }
}

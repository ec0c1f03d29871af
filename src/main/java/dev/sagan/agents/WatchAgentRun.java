package dev.sagan.agents;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;

/** Takes a run from the queue to its end. */
record WatchAgentRun(UUID runId) implements Task {
    @Override
    public String key() {
        return runId.toString();
    }
}

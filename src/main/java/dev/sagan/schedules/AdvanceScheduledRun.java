package dev.sagan.schedules;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;

record AdvanceScheduledRun(UUID runId) implements Task {
    @Override
    public String key() {
        return runId.toString();
    }
}

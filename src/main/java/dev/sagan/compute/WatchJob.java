package dev.sagan.compute;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;

/** Sees one job from its start to its stored outputs. There is one such task for each job that has a place. */
record WatchJob(UUID jobId) implements Task {
    @Override
    public String key() {
        return jobId.toString();
    }
}

package dev.sagan.workflow;

import dev.sagan.platform.tasks.Task;

/** Deletes the checkpoints that no try can use any more. */
record SweepCheckpoints() implements Task {
    @Override
    public String key() {
        return "checkpoints";
    }
}

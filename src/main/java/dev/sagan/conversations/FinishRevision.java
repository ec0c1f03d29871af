package dev.sagan.conversations;

import dev.sagan.platform.tasks.Task;
import dev.sagan.timeline.Entity;

/** Waits for a record's open revision, and takes what came of it. */
record FinishRevision(Entity about) implements Task {
    @Override
    public String key() {
        return about.id().toString();
    }
}

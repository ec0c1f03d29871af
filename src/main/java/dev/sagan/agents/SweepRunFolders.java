package dev.sagan.agents;

import dev.sagan.platform.tasks.Task;

/** Looks for what runs have left on the disk. */
record SweepRunFolders() implements Task {
    @Override
    public String key() {
        return "all";
    }
}

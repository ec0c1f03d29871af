package dev.sagan.schedules;

import dev.sagan.platform.tasks.Task;

record StartDueJobs() implements Task {
    @Override
    public String key() {
        return "all";
    }
}

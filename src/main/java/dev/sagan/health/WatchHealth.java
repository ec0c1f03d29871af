package dev.sagan.health;

import dev.sagan.platform.tasks.Task;

record WatchHealth() implements Task {
    @Override
    public String key() {
        return "health";
    }
}

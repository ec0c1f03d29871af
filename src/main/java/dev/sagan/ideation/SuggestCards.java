package dev.sagan.ideation;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;

record SuggestCards(UUID sessionId) implements Task {
    @Override
    public String key() {
        return sessionId.toString();
    }
}

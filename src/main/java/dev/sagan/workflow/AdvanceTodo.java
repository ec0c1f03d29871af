package dev.sagan.workflow;

import dev.sagan.platform.tasks.Task;
import java.util.UUID;

/** Look at a task, and do whatever its phase calls for. */
record AdvanceTodo(UUID todoId) implements Task {
    @Override
    public String key() {
        return todoId.toString();
    }
}

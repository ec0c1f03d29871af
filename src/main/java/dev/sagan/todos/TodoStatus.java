package dev.sagan.todos;

import dev.sagan.platform.Coded;

/** The API's statuses of a task. Any may be set by hand; while agents have the task, its {@link Phase} decides. */
public enum TodoStatus implements Coded {
    INBOX,
    SCOPED,
    PLANNING,
    OPEN,
    IN_PROGRESS,
    RUNNING,
    INTERPRETING,
    AWAITING_PROMOTION,
    BLOCKED,
    DONE,
    CANCELLED,
    ARCHIVED;

    public boolean isClosed() {
        return this == DONE || this == CANCELLED || this == ARCHIVED;
    }
}

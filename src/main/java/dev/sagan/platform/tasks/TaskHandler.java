package dev.sagan.platform.tasks;

import java.io.IOException;

/** Does one type of task. After a crash a task runs again, so a handler looks at what is stored before it acts. */
public interface TaskHandler<T extends Task> {
    Class<T> type();

    Next run(T task) throws IOException;

    /** The task threw several times in a row. Put that where the owner will see it; the task is then dropped. Throw to keep it. */
    void giveUp(T task, Throwable cause);
}

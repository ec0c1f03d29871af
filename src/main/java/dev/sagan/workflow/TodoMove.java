package dev.sagan.workflow;

import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.todos.Phase;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoStatus;
import java.util.Arrays;
import java.util.List;

/** What the owner can ask of a task. Pages offer, and refusals list, exactly the open ones. */
public enum TodoMove implements Coded {
    /** Send the planner: at first, with answers, or for changes. */
    PLAN,
    APPROVE,
    REJECT,
    /** Have the change made, or send it back. */
    APPLY,
    ACCEPT,
    RETRY,
    STOP;

    public static List<TodoMove> openTo(Todo todo) {
        return Arrays.stream(values()).filter(move -> move.isOpenTo(todo)).toList();
    }

    public boolean isOpenTo(Todo todo) {
        Phase phase = todo.phase();
        return switch (this) {
            case PLAN, APPLY -> !phase.isSagans();
            case APPROVE, REJECT -> phase == Phase.PLAN_PENDING;
            case ACCEPT -> todo.status() == TodoStatus.AWAITING_PROMOTION;
            case RETRY -> phase == Phase.BLOCKED;
            case STOP -> phase.isSagans();
        };
    }

    void require(Todo todo) {
        if (!isOpenTo(todo)) {
            throw Refusal.conflict(
                    "wrong_status",
                    "You cannot " + code() + " " + todo.marker() + " now ("
                            + todo.phase().turn() + "). You can: "
                            + openTo(todo).stream().map(TodoMove::code).collect(joining(", ")) + ".");
        }
    }
}

package dev.sagan.todos;

import dev.sagan.platform.Coded;

/** Where the agents' work on a task stands, and so whose turn it is. */
public enum Phase implements Coded {
    IDLE(TodoStatus.OPEN, "No agent has it"),
    PLANNING(TodoStatus.PLANNING, "Sagan turn: draft plan"),
    AWAITING_ANSWERS(TodoStatus.PLANNING, "Owner turn: answer Sagan questions"),
    PLAN_PENDING(TodoStatus.PLANNING, "Owner turn: approve or reject"),
    PLAN_APPROVED(TodoStatus.SCOPED, "Owner turn: start the work"),
    IMPLEMENTING(TodoStatus.RUNNING, "Sagan turn: make the change"),
    CHECKING(TodoStatus.RUNNING, "Sagan turn: run the check"),
    DELIVERED(TodoStatus.AWAITING_PROMOTION, "Owner turn: accept or send back"),
    BLOCKED(TodoStatus.BLOCKED, "Owner turn: unblock");

    private final TodoStatus status;
    private final String turn;

    Phase(TodoStatus status, String turn) {
        this.status = status;
        this.turn = turn;
    }

    public TodoStatus status() {
        return status;
    }

    public String turn() {
        return turn;
    }

    /** The turn as the owner is told it. */
    public String words() {
        return turn.replace("Owner turn", "Your turn")
                .replace("Sagan turn", "Sagan's turn")
                .replace("Sagan questions", "the planner");
    }

    public boolean isSagans() {
        return this == PLANNING || this == IMPLEMENTING || this == CHECKING;
    }
}

package dev.sagan.board;

import dev.sagan.experiments.Column;
import dev.sagan.todos.Phase;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoStatus;
import dev.sagan.workflow.RunRequest;
import dev.sagan.workflow.TodoControls;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Which of the owner's moves takes a task to a column. */
@Component
class TaskSteps {
    private final TodoControls controls;

    TaskSteps(TodoControls controls) {
        this.controls = controls;
    }

    @Nullable
    Step to(Todo todo, Column column) {
        return switch (column) {
            case LATER -> status(todo, "Put it off", TodoStatus.INBOX, column);
            case IDEA -> status(todo, todo.status().isClosed() ? "Reopen" : "Set it to open", TodoStatus.OPEN, column);
            case PLANNING, RUNNING -> todo.status().isClosed() || todo.phase().isSagans() ? null : agent(todo, column);
            case BLOCKED -> status(todo, "Mark it blocked", TodoStatus.BLOCKED, column);
            case INTERPRETING -> status(todo, "Only set its status", TodoStatus.INTERPRETING, column);
            case REVIEW -> status(todo, "Only set its status", TodoStatus.AWAITING_PROMOTION, column);
            case DONE ->
                todo.phase() == Phase.DELIVERED
                        ? new Step.Decision("Read and accept", todo::href)
                        : status(todo, "Mark it done", TodoStatus.DONE, column);
            case ARCHIVED -> status(todo, "Archive", TodoStatus.ARCHIVED, column);
            case APPROVAL, FOLLOWUPS_RUNNING, CLEAN_RESULTS -> null;
        };
    }

    private Step agent(Todo todo, Column column) {
        Phase phase = todo.phase();
        if (phase == Phase.PLAN_PENDING || phase == Phase.DELIVERED) {
            boolean approving = phase == Phase.PLAN_PENDING && column == Column.RUNNING;
            return new Step.Decision(approving ? "Review the plan" : "Ask for changes", todo::href);
        }
        if (phase == Phase.BLOCKED
                && TaskCard.columnOf(todo.requireAssignment().phase().status()) == column) {
            return new Step.Work("Retry", null, actor -> controls.retry(todo.id(), actor));
        }
        if (column == Column.PLANNING) {
            return Step.Work.ofAgent(
                    "Send the planner", actor -> controls.plan(todo.entity(), RunRequest.NOTHING_MORE, actor));
        }
        Step.Work apply = Step.Work.ofAgent(
                "Make the change", actor -> controls.apply(todo.entity(), RunRequest.NOTHING_MORE, actor));
        return phase == Phase.PLAN_APPROVED
                ? apply
                : apply.warning("It has no approved plan. An agent works from its text alone, on a branch of its own.");
    }

    private Step status(Todo todo, String label, TodoStatus status, Column column) {
        Step.Work work = Step.Work.of(
                label,
                actor -> controls.edit(
                        todo.id(),
                        details -> details.withPriority(Priorities.after(details.priority(), column == Column.LATER)),
                        status,
                        actor));
        if (todo.phase() == Phase.IDLE) {
            return work;
        }
        return work.warning(
                todo.phase().isSagans() ? "Its agent stops." : "What now waits for your decision is set aside.");
    }
}

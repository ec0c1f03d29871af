package dev.sagan.workflow;

import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.AgentRuns;
import dev.sagan.compute.Jobs;
import dev.sagan.experiments.Blocker;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.tasks.Tasks;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.NewEvent;
import dev.sagan.timeline.Timeline;
import dev.sagan.todos.Assignment;
import dev.sagan.todos.Phase;
import dev.sagan.todos.RequestedRun;
import dev.sagan.todos.RequestedRuns;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoProgress;
import dev.sagan.todos.TodoStatus;
import dev.sagan.todos.Todos;
import java.time.Instant;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The one place where a task moves: state, event, trail entry and next step go in one transaction. */
@Component
class TodoMover {
    private final Todos todos;
    private final Transactions transactions;
    private final Timeline timeline;
    private final Tasks tasks;
    private final RequestedRuns requested;
    private final AgentRuns agentRuns;
    private final Jobs jobs;

    TodoMover(
            Todos todos,
            Transactions transactions,
            Timeline timeline,
            Tasks tasks,
            RequestedRuns requested,
            AgentRuns agentRuns,
            Jobs jobs) {
        this.todos = todos;
        this.transactions = transactions;
        this.timeline = timeline;
        this.tasks = tasks;
        this.requested = requested;
        this.agentRuns = agentRuns;
        this.jobs = jobs;
    }

    /** Runs a step with the row locked, unless the task has moved since it was read. */
    void step(Todo seen, Consumer<Todo> step) {
        transactions.run(() -> {
            Todo locked = todos.lock(seen.id());
            if (locked.progress().attempt() == seen.progress().attempt()) {
                step.accept(locked);
            }
        });
    }

    /** Runs one of the owner's moves with the row locked, if it is open. */
    <T> T locked(UUID id, TodoMove move, Function<Todo, T> change) {
        return transactions.call(() -> {
            Todo locked = todos.lock(id);
            move.require(locked);
            return change.apply(locked);
        });
    }

    Todo assign(Todo locked, Assignment assignment, Actor actor, String why) {
        return move(
                locked, next(locked, assignment.phase().status(), assignment.phase(), assignment, null), actor, why);
    }

    Todo handToOwner(Todo locked, Phase phase, Actor actor, String why) {
        return move(
                locked, next(locked, phase.status(), phase, locked.progress().assignment(), null), actor, why);
    }

    Todo block(Todo locked, Blocker blocker, Assignment retry) {
        return move(
                locked, next(locked, TodoStatus.BLOCKED, Phase.BLOCKED, retry, blocker), Actor.SYSTEM, blocker.cause());
    }

    /** Takes it from the agents. */
    Todo rest(Todo locked, TodoStatus status, Actor actor, String why) {
        return move(locked, next(locked, status, Phase.IDLE, locked.progress().assignment(), null), actor, why);
    }

    private static TodoProgress next(
            Todo todo, TodoStatus status, Phase phase, @Nullable Assignment assignment, @Nullable Blocker blocker) {
        return new TodoProgress(status, phase, Instant.now(), todo.progress().attempt() + 1, assignment, blocker);
    }

    private Todo move(Todo locked, TodoProgress progress, Actor actor, String why) {
        requested.latestFor(locked.id()).map(RequestedRun::run).ifPresent(run -> {
            agentRuns.cancel(run.id());
            if (run.status() == AgentRunStatus.AWAITING_APPROVAL && progress.phase() != Phase.PLAN_PENDING) {
                agentRuns.markDecision(run.id(), AgentRunStatus.COMPLETED, null);
            }
        });
        if (locked.phase() == Phase.CHECKING) {
            jobs.stopAllFor(locked.id());
        }
        Todo moved = todos.setProgress(locked.id(), progress);
        EventType type = progress.phase() == Phase.BLOCKED ? EventType.BLOCKED : EventType.STATE_CHANGED;
        timeline.append(
                EntityKind.TODO,
                moved.id(),
                new NewEvent(type, actor, locked.status().code(), moved.status().code(), why, null));
        timeline.explain(
                EntityKind.TODO,
                moved.id(),
                actor,
                "Moved " + moved.marker() + " to " + moved.status().code().replace('_', ' '),
                why);
        if (progress.phase().isSagans()) {
            tasks.enqueue(new AdvanceTodo(moved.id()));
        }
        return moved;
    }
}

package dev.sagan.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunKind;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.todos.Phase;
import dev.sagan.todos.RequestedRun;
import dev.sagan.todos.RequestedRuns;
import dev.sagan.todos.Todo;
import dev.sagan.todos.Todos;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The owner's moves, for clients that name a plan, apply or qa run instead of its task. */
@Service
public class RequestedRunControls {
    private final Transactions transactions;
    private final Todos todos;
    private final RequestedRuns requested;
    private final TodoControls controls;
    private final Inquiries inquiries;

    RequestedRunControls(
            Transactions transactions,
            Todos todos,
            RequestedRuns requested,
            TodoControls controls,
            Inquiries inquiries) {
        this.transactions = transactions;
        this.todos = todos;
        this.requested = requested;
        this.controls = controls;
        this.inquiries = inquiries;
    }

    /** Returns the run. */
    public UUID start(AgentRunKind kind, @Nullable Entity scope, RunRequest request, Actor actor) {
        return switch (kind) {
            case PLAN -> controls.plan(scope, request, actor);
            case APPLY -> controls.apply(scope, request, actor);
            case QA -> inquiries.ask(scope, request);
            case EXPERIMENT, CLASSIFY -> throw new IllegalArgumentException(kind + " is no run to ask for here");
        };
    }

    /** A run's plan never changes, so naming the run names the text. A hash that is given must match too. */
    public void approve(AgentRun run, @Nullable String planHash, Actor actor, @Nullable String note) {
        transactions.run(() -> {
            Todo todo = awaiting(run);
            controls.approve(
                    todo.id(),
                    requireNonNullElse(planHash, requireNonNull(todo.plan()).sha256()),
                    actor,
                    note);
        });
    }

    public void reject(AgentRun run, Actor actor, @Nullable String note) {
        transactions.run(() -> controls.reject(awaiting(run).id(), actor, note));
    }

    /** For a run that failed, was cancelled or was rejected. Returns the new run. */
    public UUID retry(AgentRun run, Actor actor) {
        RequestedRun asked = requested.of(run).orElseThrow(RequestedRunControls::notRetryable);
        var same = new RunRequest(null, run.projectId(), run.persona().name());
        UUID todoId = asked.todoId();
        if (todoId == null) {
            return inquiries.ask(run.scope(), new RunRequest(asked.request(), same.projectId(), same.role()));
        }
        return transactions.call(() -> {
            Todo todo = todos.lock(todoId);
            if (!requested.latestFor(todo.id()).orElseThrow().run().id().equals(run.id())) {
                throw notRetryable();
            }
            return start(run.kind(), todo.entity(), same, actor);
        });
    }

    private Todo awaiting(AgentRun run) {
        return requested
                .of(run)
                .map(RequestedRun::todoId)
                .map(todos::lock)
                .filter(todo -> todo.phase() == Phase.PLAN_PENDING
                        && requireNonNull(todo.plan()).runId().equals(run.id()))
                .orElseThrow(() -> Refusal.conflict(
                        "not_awaiting_approval", "No plan of run " + run.id() + " waits for a decision."));
    }

    private static Refusal notRetryable() {
        return Refusal.conflict("not_retryable", "Only a question, or a task's latest run, can be retried.");
    }
}

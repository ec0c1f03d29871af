package dev.sagan.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.AgentRuns;
import dev.sagan.experiments.Details;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.todos.Assignment;
import dev.sagan.todos.Phase;
import dev.sagan.todos.RequestedRuns;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoDetails;
import dev.sagan.todos.TodoStatus;
import dev.sagan.todos.Todos;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The owner's moves on a task. For {@link #approve} and whatever applies a change, the caller has checked the approve scope. */
@Service
public class TodoControls {
    private static final int LONGEST_TITLE_OF_A_REQUEST = 120;

    private final Transactions transactions;
    private final Todos todos;
    private final TodoMover mover;
    private final TodoCalls calls;
    private final Scopes scopes;
    private final RequestedRuns requested;
    private final AgentRuns agentRuns;
    private final DeliveryStage delivery;

    TodoControls(
            Transactions transactions,
            Todos todos,
            TodoMover mover,
            TodoCalls calls,
            Scopes scopes,
            RequestedRuns requested,
            AgentRuns agentRuns,
            DeliveryStage delivery) {
        this.transactions = transactions;
        this.todos = todos;
        this.mover = mover;
        this.calls = calls;
        this.scopes = scopes;
        this.requested = requested;
        this.agentRuns = agentRuns;
        this.delivery = delivery;
    }

    /** Sends the planner. A record that is no task gets one, to hold the work. Returns the run. */
    public UUID plan(@Nullable Entity scope, RunRequest request, Actor actor) {
        return start(TodoMove.PLAN, scope, request, "", actor);
    }

    /** As {@link #plan}, for the change itself. It follows the task's plan only if that was approved. */
    public UUID apply(@Nullable Entity scope, RunRequest request, Actor actor) {
        return apply(scope, request, "", actor);
    }

    /** The background goes to the agent alone. It stays out of the task's text, which a project's guests read. */
    public UUID apply(@Nullable Entity scope, RunRequest request, String background, Actor actor) {
        return start(TodoMove.APPLY, scope, request, background, actor);
    }

    private UUID start(TodoMove move, @Nullable Entity scope, RunRequest request, String background, Actor actor) {
        return transactions.call(() -> {
            UUID projectId = scopes.project(scope, request.projectId()).id();
            boolean exists = scope != null && scope.kind() == EntityKind.TODO;
            UUID id = exists
                    ? requireNonNull(scope).id()
                    : file(scope, request.requireText(), projectId, actor).id();
            return mover.locked(id, move, locked -> {
                Phase phase = move == TodoMove.PLAN ? Phase.PLANNING : Phase.IMPLEMENTING;
                if (phase == Phase.IMPLEMENTING && locked.phase() == Phase.DELIVERED && request.text() == null) {
                    throw Refusal.invalid("Say what should change, so that the agent does not do the same again.");
                }
                var assignment = new Assignment(
                        phase,
                        requireNonNullElse(scope, locked.entity()),
                        roleFor(locked, phase, request),
                        requests(locked, request, background),
                        feedback(locked),
                        0);
                String why =
                        (phase == Phase.PLANNING ? "The owner sent the planner." : "The owner asked for the change.")
                                + (exists && request.text() != null ? " " + request.text() : "");
                return calls.send(todos.setDetails(id, locked.details().inProject(projectId)), assignment, actor, why);
            });
        });
    }

    private Todo file(@Nullable Entity about, String request, UUID projectId, Actor actor) {
        String title = Texts.cut(request.lines().findFirst().orElseThrow(), LONGEST_TITLE_OF_A_REQUEST);
        return todos.create(
                new TodoDetails(
                        title, title.equals(request) ? null : request, Details.Priority.NORMAL, null, about, projectId),
                TodoStatus.OPEN,
                actor);
    }

    /** A role stays for as long as the same kind of work goes on. */
    private static @Nullable String roleFor(Todo todo, Phase phase, RunRequest request) {
        Assignment last = todo.progress().assignment();
        boolean sameWork = last != null && (last.phase() == Phase.PLANNING) == (phase == Phase.PLANNING);
        return request.role() == null && sameWork ? requireNonNull(last).role() : request.role();
    }

    private List<String> requests(Todo todo, RunRequest request, String background) {
        Assignment last = todo.progress().assignment();
        List<String> requests = new ArrayList<>(last == null ? List.of() : last.requests());
        if (!background.isEmpty()) {
            requests.add(background);
        }
        String text = request.text();
        if (todo.phase() == Phase.AWAITING_ANSWERS) {
            requests.add("The planner asked:\n"
                    + requested.latestFor(todo.id()).orElseThrow().report() + "\n\nThe owner answered:\n"
                    + requireNonNullElse(text, "(nothing: use your judgement, and say so)"));
        } else if (text != null && !(background.isEmpty() && isOwnText(todo, text))) {
            requests.add(text);
        }
        return requests;
    }

    private static boolean isOwnText(Todo todo, String text) {
        return text.equals(todo.details().text()) || text.equals(todo.details().bodyMd());
    }

    private static @Nullable String feedback(Todo todo) {
        return todo.phase() == Phase.BLOCKED
                ? requireNonNull(todo.progress().assignment()).feedback()
                : null;
    }

    /** Approves the plan whose text has this hash. Nothing starts. */
    public Todo approve(UUID id, String planHash, Actor actor, @Nullable String note) {
        return mover.locked(id, TodoMove.APPROVE, locked -> {
            Todo.ProposedPlan plan = requireNonNull(locked.plan());
            if (!plan.sha256().equals(planHash)) {
                throw Refusal.conflict(
                        "stale_plan_hash", "The plan changed after you read it. Read it again, then approve that.");
            }
            todos.setPlan(id, new Todo.ProposedPlan(plan.runId(), plan.markdown(), true));
            agentRuns.markDecision(plan.runId(), AgentRunStatus.APPROVED, actor.userId());
            agentRuns.markDecision(plan.runId(), AgentRunStatus.COMPLETED, null);
            return mover.handToOwner(
                    locked,
                    Phase.PLAN_APPROVED,
                    actor,
                    noting("Plan " + Texts.shortHash(planHash) + " was approved.", note));
        });
    }

    /** Both, or neither. */
    public Todo approveAndApply(UUID id, String planHash, RunRequest request, Actor actor) {
        return transactions.call(() -> {
            apply(approve(id, planHash, actor, null).entity(), request, actor);
            return todos.get(id);
        });
    }

    public Todo reject(UUID id, Actor actor, @Nullable String note) {
        return mover.locked(id, TodoMove.REJECT, locked -> {
            agentRuns.markDecision(requireNonNull(locked.plan()).runId(), AgentRunStatus.REJECTED, actor.userId());
            todos.setPlan(id, null);
            return mover.rest(locked, TodoStatus.OPEN, actor, noting("The plan was rejected.", note));
        });
    }

    /** A commit that is given must be the one that was delivered. */
    public Todo accept(UUID id, @Nullable String commit, Actor actor, @Nullable String note) {
        return mover.locked(id, TodoMove.ACCEPT, locked -> {
            if (locked.phase() == Phase.DELIVERED) {
                delivery.accept(locked, commit);
            }
            return mover.rest(locked, TodoStatus.DONE, actor, noting("The owner accepted it.", note));
        });
    }

    /** Returns the new run, unless only the check runs again. */
    public Optional<UUID> retry(UUID id, Actor actor) {
        return mover.locked(id, TodoMove.RETRY, locked -> {
            Assignment last = requireNonNull(locked.progress().assignment());
            String why = "The owner retried what failed.";
            if (last.phase() == Phase.CHECKING) {
                mover.assign(locked, last, actor, why);
                return Optional.empty();
            }
            return Optional.of(calls.send(locked, last.told(last.feedback(), 0), actor, why));
        });
    }

    public Todo stop(UUID id, Actor actor) {
        return mover.locked(
                id, TodoMove.STOP, locked -> mover.rest(locked, TodoStatus.OPEN, actor, "The owner stopped the work."));
    }

    /** A status that is set by hand stops the task's agent, and starts none. {@code done} accepts what was delivered. */
    public Todo edit(UUID id, UnaryOperator<TodoDetails> change, @Nullable TodoStatus status, Actor actor) {
        return transactions.call(() -> {
            Todo before = todos.lock(id);
            TodoDetails details = change.apply(before.details());
            if (before.progress().assignment() != null
                    && !Objects.equals(details.projectId(), before.details().projectId())) {
                throw Refusal.conflict(
                        "wrong_status",
                        "Agents have worked on " + before.marker() + " in its project. File a new task for another.");
            }
            Todo locked = todos.setDetails(id, details);
            if (status == null || status == locked.status()) {
                return locked;
            }
            return status == TodoStatus.DONE && locked.phase() == Phase.DELIVERED
                    ? accept(id, null, actor, null)
                    : mover.rest(locked, status, actor, "The owner set its status.");
        });
    }

    private static String noting(String what, @Nullable String note) {
        return (what + " " + requireNonNullElse(note, "")).strip();
    }
}

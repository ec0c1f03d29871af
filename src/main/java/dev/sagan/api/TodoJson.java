package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.api.http.Clearable;
import dev.sagan.deliveries.Delivery;
import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.Details;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.todos.Phase;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoDetails;
import dev.sagan.todos.TodoStatus;
import dev.sagan.workflow.RunRequest;
import dev.sagan.workflow.TodoMove;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the routes for tasks take and send. */
public final class TodoJson {
    private TodoJson() {}

    /** {@code planHash} is what an approval names. */
    public record TodoView(
            UUID id,
            int number,
            String text,
            @Nullable String bodyMd,
            TodoStatus status,
            TodoDetails.@Nullable Intent intentMode,
            Details.Priority priority,
            @Nullable LocalDate due,
            @Nullable EntityKind linkedKind,
            @Nullable UUID linkedId,
            @Nullable String ownerNote,
            @Nullable EntityKind convertedToKind,
            @Nullable UUID convertedToId,
            @Nullable UUID projectId,
            Phase phase,
            String turn,
            boolean working,
            List<TodoMove> moves,
            @Nullable Blocker blocker,
            @Nullable String planMd,
            @Nullable String planHash,
            boolean planApproved,
            String href,
            Instant createdAt,
            Instant updatedAt) {
        static TodoView of(Todo todo) {
            TodoDetails details = todo.details();
            Entity linked = details.linked();
            Todo.ProposedPlan plan = todo.plan();
            return new TodoView(
                    todo.id(),
                    todo.number(),
                    details.text(),
                    details.bodyMd(),
                    todo.status(),
                    details.intent(),
                    details.priority(),
                    details.due(),
                    linked == null ? null : linked.kind(),
                    linked == null ? null : linked.id(),
                    details.ownerNote(),
                    todo.convertedTo() == null ? null : EntityKind.EXPERIMENT,
                    todo.convertedTo(),
                    details.projectId(),
                    todo.phase(),
                    todo.phase().turn(),
                    todo.phase().isSagans(),
                    TodoMove.openTo(todo),
                    todo.progress().blocker(),
                    plan == null ? null : plan.markdown(),
                    plan == null ? null : plan.sha256(),
                    plan != null && plan.approved(),
                    todo.href(),
                    todo.createdAt(),
                    todo.updatedAt());
        }
    }

    public record TodoList(List<TodoView> todos) {}

    /** {@code questions} is the planner's, while they wait; {@code runId} is the latest plan or apply run. */
    public record TodoDetail(
            boolean ok,
            TodoView todo,
            @Nullable UUID runId,
            @Nullable String questions,
            @Nullable Delivery delivery) {}

    public record NewTodo(
            @NotBlank @Size(max = TodoDetails.LONGEST_TEXT) String text,
            @Size(max = 200_000) @Nullable String bodyMd,
            @Nullable TodoStatus status,
            Details.@Nullable Priority priority,
            @Size(max = 20_000) @Nullable String ownerNote,
            @Nullable EntityKind linkedKind,
            @Nullable UUID linkedId,
            @Nullable UUID fromCommentId,
            @Nullable UUID projectId,
            TodoDetails.@Nullable Intent intentMode,
            @Nullable LocalDate due) {}

    public record TodoChange(
            @Size(min = 1, max = TodoDetails.LONGEST_TEXT) @Nullable
            String text,

            @Nullable Clearable<String> bodyMd,
            @Nullable TodoStatus status,
            Details.@Nullable Priority priority,
            @Nullable UUID projectId,
            @Nullable Clearable<TodoDetails.Intent> intentMode,
            @Nullable Clearable<LocalDate> due) {
        TodoDetails applyTo(TodoDetails old) {
            return new TodoDetails(
                    requireNonNullElse(text, old.text()),
                    Clearable.apply(bodyMd, old.bodyMd()),
                    requireNonNullElse(priority, old.priority()),
                    old.ownerNote(),
                    old.linked(),
                    projectId != null ? projectId : old.projectId(),
                    Clearable.apply(intentMode, old.intent()),
                    Clearable.apply(due, old.due()));
        }
    }

    /** {@code role} is one of the project's own. */
    public record TodoRequest(
            @Nullable String request,
            @Nullable UUID projectId,
            @Nullable String role) {
        RunRequest toRunRequest() {
            return new RunRequest(request, projectId, role);
        }
    }

    /** With {@code apply}, the change is then made, by {@code role} if one is named. */
    public record TodoApproval(
            @NotBlank String planHash,
            @Nullable Boolean apply,
            @Nullable String role) {}

    /** A commit that is given must be the one that was delivered. */
    public record TodoAcceptance(
            @Nullable String commit,
            @Size(max = 2000) @Nullable String note) {}
}

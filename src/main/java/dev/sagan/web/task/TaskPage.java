package dev.sagan.web.task;

import static java.util.Objects.requireNonNull;

import dev.sagan.deliveries.Delivery;
import dev.sagan.inbox.Errands;
import dev.sagan.inbox.Label;
import dev.sagan.projects.Project;
import dev.sagan.timeline.Entity;
import dev.sagan.todos.RequestedRun;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoStatus;
import dev.sagan.web.discussion.Discussion;
import dev.sagan.web.experiment.Diff;
import dev.sagan.web.experiment.Happening;
import dev.sagan.web.page.Formats;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.LinkedPage;
import dev.sagan.web.page.Live;
import dev.sagan.web.page.State;
import dev.sagan.workflow.TodoMove;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A task, and all that has been done for it.
 *
 * @param deliveries the latest, and earlier ones that still wait for the owner
 * @param diff of the latest delivery
 * @param runs newest first
 * @param typed what the owner had written when a move was refused
 */
public record TaskPage(
        Todo todo,
        @Nullable Label linked,
        List<Project> projects,
        List<Delivery> deliveries,
        Diff diff,
        List<RequestedRun> runs,
        List<Happening> timeline,
        String typed,
        Discussion discussion)
        implements LinkedPage {

    @Override
    public Entity subject() {
        return todo.entity();
    }

    public static State state(Todo todo) {
        return Errands.askOf(todo).map(State::of).orElseGet(() -> {
            if (todo.phase().isSagans()) {
                return State.plain(Icon.RUN, Formats.words(todo.phase().code()));
            }
            Icon icon =
                    todo.status() == TodoStatus.DONE ? Icon.OK : todo.status().isClosed() ? Icon.STOP : Icon.DOT;
            return State.plain(
                    icon,
                    todo.status() == TodoStatus.INBOX
                            ? "Not started"
                            : Formats.words(todo.status().code()));
        });
    }

    public boolean may(TodoMove move) {
        return move.isOpenTo(todo);
    }

    public String action(TodoMove move) {
        return todo.href() + "/" + move.code();
    }

    /** The latest plan or apply run. */
    public Optional<RequestedRun> latest() {
        return runs.stream().filter(run -> run.todoId() != null).findFirst();
    }

    public List<RequestedRun> questions() {
        return runs.stream().filter(run -> run.todoId() == null).toList();
    }

    public Optional<Project> project() {
        return projects.stream()
                .filter(project -> project.id().equals(todo.details().projectId()))
                .findFirst();
    }

    /** While a plan or a commit waits for a decision, an update must not put another under the owner's finger. */
    public Live live() {
        String offered = switch (todo.phase()) {
            case PLAN_PENDING -> requireNonNull(todo.plan()).sha256();
            case DELIVERED -> deliveries.getFirst().requireBranch().commit();
            default -> null;
        };
        return new Live(todo.href(), null, offered);
    }
}

package dev.sagan.board;

import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.Column;
import dev.sagan.experiments.Details;
import dev.sagan.inbox.Errands;
import dev.sagan.inbox.InboxItem;
import dev.sagan.inbox.Label;
import dev.sagan.todos.Phase;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoStatus;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

public record TaskCard(Todo todo) implements Card {
    static Column columnOf(TodoStatus status) {
        return switch (status) {
            case INBOX, OPEN, SCOPED -> Column.IDEA;
            case PLANNING -> Column.PLANNING;
            case IN_PROGRESS, RUNNING -> Column.RUNNING;
            case INTERPRETING -> Column.INTERPRETING;
            case AWAITING_PROMOTION -> Column.REVIEW;
            case BLOCKED -> Column.BLOCKED;
            case DONE -> Column.DONE;
            case CANCELLED, ARCHIVED -> Column.ARCHIVED;
        };
    }

    static Column columnOf(TodoStatus status, Phase phase, Details.Priority priority) {
        if (phase == Phase.PLAN_PENDING || phase == Phase.PLAN_APPROVED) {
            return Column.APPROVAL;
        }
        Column column = columnOf(status);
        return column == Column.IDEA && priority == Details.Priority.LOW ? Column.LATER : column;
    }

    @Override
    public Column column() {
        return columnOf(todo.status(), todo.phase(), todo.details().priority());
    }

    @Override
    public CardKind kind() {
        return CardKind.TODO;
    }

    @Override
    public Label label() {
        return Label.of(todo);
    }

    @Override
    public TodoStatus status() {
        return todo.status();
    }

    @Override
    public Optional<InboxItem.Ask> ask() {
        return Errands.askOf(todo);
    }

    @Override
    public boolean isBeingWorkedOn() {
        return todo.phase().isSagans();
    }

    @Override
    public @Nullable String detail() {
        return Optional.ofNullable(todo.progress().blocker())
                .map(Blocker::cause)
                .orElse(null);
    }

    @Override
    public Instant createdAt() {
        return todo.createdAt();
    }

    @Override
    public Instant updatedAt() {
        return todo.updatedAt();
    }

    @Override
    public Instant since() {
        return todo.progress().since();
    }
}

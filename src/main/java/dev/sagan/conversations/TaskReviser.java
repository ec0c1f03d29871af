package dev.sagan.conversations;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.NewEvent;
import dev.sagan.timeline.Timeline;
import dev.sagan.todos.TodoDetails;
import dev.sagan.todos.Todos;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Rewrites a task's text. */
@Component
class TaskReviser extends TextReviser {
    private final Todos todos;
    private final Timeline timeline;

    TaskReviser(Transactions transactions, ReviserCalls calls, Todos todos, Timeline timeline) {
        super(transactions, calls);
        this.todos = todos;
        this.timeline = timeline;
    }

    @Override
    public EntityKind kind() {
        return EntityKind.TODO;
    }

    @Override
    String noun() {
        return "task";
    }

    @Override
    public void lock(UUID id) {
        todos.lock(id);
    }

    @Override
    public Optional<String> obstacle(UUID id) {
        return todos.get(id).phase().isSagans()
                ? Optional.of("An agent is working on this task. Wait, or stop it first.")
                : Optional.empty();
    }

    @Override
    Text read(UUID id) {
        TodoDetails task = todos.get(id).details();
        return new Text(task.text(), "", requireNonNullElse(task.bodyMd(), ""));
    }

    @Override
    void store(UUID id, Text text) {
        TodoDetails old = todos.get(id).details();
        todos.setDetails(id, old.restated(text.title(), Texts.blankToNull(text.body())));
        timeline.append(EntityKind.TODO, id, NewEvent.of(EventType.NOTE, Actor.AGENT, "Revised from its comments."));
    }
}

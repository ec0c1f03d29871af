package dev.sagan.workflow;

import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.NewEvent;
import dev.sagan.timeline.Timeline;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoDetails;
import dev.sagan.todos.TodoStatus;
import dev.sagan.todos.Todos;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Service;

/** For a task that turns out to need jobs and verdicts. */
@Service
public class TodoConversions {
    private final Transactions transactions;
    private final Todos todos;
    private final TodoControls controls;
    private final Experiments experiments;
    private final Timeline timeline;

    TodoConversions(
            Transactions transactions, Todos todos, TodoControls controls, Experiments experiments, Timeline timeline) {
        this.transactions = transactions;
        this.todos = todos;
        this.controls = controls;
        this.experiments = experiments;
        this.timeline = timeline;
    }

    /** Files the experiment, which tests the belief that the task is about, and archives the task. Nothing starts. */
    public Experiment toExperiment(UUID id, Actor actor) {
        return transactions.call(() -> {
            Todo todo = todos.lock(id);
            if (!todo.isConvertible()) {
                throw Refusal.conflict(
                        "wrong_status",
                        "Only an open task that no agent has worked on can become an experiment, and only once. File a new idea instead.");
            }
            TodoDetails task = todo.details();
            String title = Texts.cut(task.text(), Details.LONGEST_TITLE);
            Entity about = task.linked();
            Details details = Details.of(
                            title, title.equals(task.text()) ? task.bodyMd() : task.wholeText(), null, task.projectId())
                    .withPriority(task.priority())
                    .testing(about != null && about.kind() == EntityKind.BELIEF ? about.id() : null);
            Experiment experiment = experiments.create(details, Status.PROPOSED, actor);
            todos.setConvertedTo(id, experiment.id());
            controls.edit(id, UnaryOperator.identity(), TodoStatus.ARCHIVED, actor);
            timeline.append(
                    EntityKind.TODO,
                    id,
                    NewEvent.of(EventType.NOTE, actor, "Became experiment #" + experiment.number() + "."));
            timeline.append(
                    EntityKind.EXPERIMENT,
                    experiment.id(),
                    NewEvent.of(EventType.NOTE, actor, "It was task " + todo.marker() + "."));
            return experiment;
        });
    }
}

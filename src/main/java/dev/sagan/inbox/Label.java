package dev.sagan.inbox;

import dev.sagan.experiments.Experiment;
import dev.sagan.knowledge.Belief;
import dev.sagan.timeline.Entity;
import dev.sagan.todos.Todo;

/**
 * How a record is named in a list.
 *
 * @param marker what people call it by, such as "#12"; empty if it has no number
 */
public record Label(Entity entity, String marker, String title, String href) {
    public static Label of(Experiment experiment) {
        return new Label(
                Entity.experiment(experiment.id()), "#" + experiment.number(), experiment.title(), experiment.href());
    }

    public static Label of(Belief belief) {
        return new Label(belief.entity(), belief.marker(), belief.title(), belief.href());
    }

    public static Label of(Todo todo) {
        return new Label(todo.entity(), todo.marker(), todo.details().text(), todo.href());
    }

    /** The marker, or else the title. */
    public String name() {
        return marker.isEmpty() ? title : marker;
    }

    public String text() {
        return (marker + " " + title).strip();
    }
}

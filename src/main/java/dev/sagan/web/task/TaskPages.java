package dev.sagan.web.task;

import dev.sagan.deliveries.Deliveries;
import dev.sagan.deliveries.Delivery;
import dev.sagan.inbox.Labels;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.Timeline;
import dev.sagan.todos.RequestedRuns;
import dev.sagan.todos.Todo;
import dev.sagan.todos.Todos;
import dev.sagan.web.discussion.Discussions;
import dev.sagan.web.experiment.Diff;
import dev.sagan.web.experiment.Happening;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Gathers what the task page shows. */
@Component
class TaskPages {
    private static final int MOST_EVENTS = 40;

    private final Todos todos;
    private final RequestedRuns requested;
    private final Deliveries deliveries;
    private final DeliveryDiffs diffs;
    private final Projects projects;
    private final Labels labels;
    private final Timeline timeline;
    private final Discussions discussions;

    TaskPages(
            Todos todos,
            RequestedRuns requested,
            Deliveries deliveries,
            DeliveryDiffs diffs,
            Projects projects,
            Labels labels,
            Timeline timeline,
            Discussions discussions) {
        this.discussions = discussions;
        this.todos = todos;
        this.requested = requested;
        this.deliveries = deliveries;
        this.diffs = diffs;
        this.projects = projects;
        this.labels = labels;
        this.timeline = timeline;
    }

    TaskPage read(UUID id, String typed) {
        Todo todo = todos.get(id);
        Entity linked = todo.details().linked();
        List<Delivery> shown = deliveries.current(id);
        return new TaskPage(
                todo,
                linked == null ? null : labels.of(linked),
                projects.all(),
                shown,
                shown.isEmpty() ? new Diff(List.of()) : diffs.of(shown.getFirst()),
                requested.allFor(id),
                timeline.latest(id, MOST_EVENTS, 0).stream().map(Happening::of).toList(),
                typed,
                discussions.read(todo.entity(), todo.href()));
    }
}

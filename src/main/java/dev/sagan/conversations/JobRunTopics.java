package dev.sagan.conversations;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.discussion.Topic;
import dev.sagan.discussion.TopicSource;
import dev.sagan.schedules.ScheduledRun;
import dev.sagan.schedules.Schedules;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** A run of a scheduled job is what an agent works for when no one record is. */
@Component
class JobRunTopics implements TopicSource {
    private final Schedules schedules;

    JobRunTopics(Schedules schedules) {
        this.schedules = schedules;
    }

    @Override
    public EntityKind kind() {
        return EntityKind.JOB_RUN;
    }

    @Override
    public Topic topic(UUID id) {
        ScheduledRun run = schedules.get(id);
        return new Topic(
                new Entity(kind(), id),
                run.kind().label() + ", " + run.day(),
                Schedules.PAGE + "#run-" + id,
                requireNonNullElse(run.note(), ""),
                "",
                null);
    }
}

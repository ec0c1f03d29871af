package dev.sagan.mcp;

import static dev.sagan.mcp.Tool.Effect.READS;

import dev.sagan.experiments.Clarifications;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.PlanVersion;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.mcp.Replies.Detail;
import dev.sagan.mcp.Replies.Event;
import dev.sagan.platform.Texts;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Timeline;
import dev.sagan.timeline.WorkflowEvent;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The tools that read one experiment. */
@Component
class ReadingTools implements Tool.Source {
    private static final int LATEST_EVENTS = 5;
    private static final int LONGEST_NOTE = 500;

    private final Experiments experiments;
    private final Standings standings;
    private final Projects projects;
    private final PlanVersions plans;
    private final Clarifications clarifications;
    private final LatestRuns work;
    private final Timeline timeline;

    ReadingTools(
            Experiments experiments,
            Standings standings,
            Projects projects,
            PlanVersions plans,
            Clarifications clarifications,
            LatestRuns work,
            Timeline timeline) {
        this.experiments = experiments;
        this.standings = standings;
        this.projects = projects;
        this.plans = plans;
        this.clarifications = clarifications;
        this.work = work;
        this.timeline = timeline;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                new Tool<>("get_experiment", READS, Arguments.Reading.class, this::read, """
                        Read an experiment: whose turn it is, what blocks it, the planner's questions, its jobs counted by state, \
                        the verdict that Sagan computed on each prediction, its result and its latest events. While working is \
                        true, Sagan is busy with it."""),
                new Tool<>(
                        "read_job_log",
                        READS,
                        Arguments.LogTail.class,
                        (call, tail) -> work.log(experiments.byNumber(tail.number()), tail.job(), tail.bytes()),
                        "Read the end of a job's log, from its last try in the experiment's latest run."));
    }

    private Detail read(Call call, Arguments.Reading reading) {
        Experiment experiment = experiments.byNumber(reading.number());
        UUID id = experiment.id();
        Details details = experiment.details();
        return new Detail(
                standings.of(call, experiment),
                details.projectId() == null
                        ? null
                        : projects.get(details.projectId()).slug(),
                details.body(),
                details.hypothesis(),
                emptyToNull(details.tags()),
                Boolean.TRUE.equals(reading.withPlan())
                        ? plans.latest(id).map(PlanVersion::markdown).orElse(null)
                        : null,
                emptyToNull(clarifications.of(experiment)),
                work.of(call, experiment),
                timeline.latest(id, LATEST_EVENTS, 0).stream()
                        .map(ReadingTools::event)
                        .toList());
    }

    static Event event(WorkflowEvent event) {
        String what = event.eventType().code() + (event.toStatus() == null ? "" : ": " + event.toStatus());
        return new Event(
                event.createdAt(),
                event.marker().orElse(what),
                event.actorKind(),
                event.note() == null ? null : Texts.cut(event.note(), LONGEST_NOTE));
    }

    private static <T> @Nullable List<T> emptyToNull(List<T> list) {
        return list.isEmpty() ? null : list;
    }
}

package dev.sagan.mcp;

import static dev.sagan.mcp.Tool.Effect.ADDS;
import static dev.sagan.mcp.Tool.Effect.MAY_DISCARD;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.mcp.Replies.Logged;
import dev.sagan.mcp.Replies.Standing;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.Marker;
import dev.sagan.timeline.NewEvent;
import dev.sagan.timeline.Timeline;
import dev.sagan.workflow.Controls;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** The tools for work under way. */
@Component
class ControlTools implements Tool.Source {
    private final Experiments experiments;
    private final Standings standings;
    private final Controls controls;
    private final Timeline timeline;

    ControlTools(Experiments experiments, Standings standings, Controls controls, Timeline timeline) {
        this.experiments = experiments;
        this.standings = standings;
        this.controls = controls;
        this.timeline = timeline;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                new Tool<>(
                        "log_marker",
                        ADDS,
                        Arguments.NewMarker.class,
                        this::log,
                        "Add a named note to an experiment's timeline. It never changes the status."),
                new Tool<>("control_experiment", MAY_DISCARD, Arguments.Control.class, this::control, """
                        Stop or restart an experiment. pause stops its jobs and agents and keeps what they wrote; resume goes on \
                        from there. retry runs again what failed, at the approved commit: to pick up a fix, use revise_plan. \
                        cancel stops it for good. An experiment's moves say which are open."""));
    }

    private Logged log(Call call, Arguments.NewMarker marker) {
        NewEvent event = new NewEvent(
                EventType.NOTE,
                new Actor(Actor.AGENT.kind(), call.userId()),
                null,
                null,
                marker.note(),
                Json.object().put(Marker.METADATA_KEY, Marker.checkedName(marker.name())));
        timeline.post(
                EntityKind.EXPERIMENT, experiments.byNumber(marker.number()).id(), event);
        return new Logged(marker.number(), marker.name());
    }

    private Standing control(Call call, Arguments.Control control) {
        UUID id = experiments.byNumber(control.number()).id();
        boolean restarts = control.move() == Arguments.Move.RESUME || control.move() == Arguments.Move.RETRY;
        if (restarts && Texts.blankToNull(control.note()) != null) {
            throw Refusal.invalid("Only pause and cancel take a note. Leave it out, or add it with log_marker.");
        }
        Experiment moved = switch (control.move()) {
            case PAUSE -> controls.pause(id, call.actor(), control.note());
            case RESUME -> controls.resume(id, call.actor());
            case RETRY -> controls.retry(id, call.actor());
            case CANCEL -> controls.cancel(id, call.actor(), control.note());
        };
        return standings.of(call, moved);
    }
}

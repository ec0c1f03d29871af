package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Caller;
import dev.sagan.api.ExperimentJson.EventList;
import dev.sagan.api.ExperimentJson.EventPosted;
import dev.sagan.api.ExperimentRequests.NewWorkflowEvent;
import dev.sagan.experiments.Experiments;
import dev.sagan.platform.Json;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.Marker;
import dev.sagan.timeline.NewEvent;
import dev.sagan.timeline.Timeline;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@RestController
@RequestMapping("/api/experiments/{id}/workflow-events")
@Tag(name = "Experiments")
class WorkflowEventsController {
    private final Experiments experiments;
    private final Timeline timeline;

    WorkflowEventsController(Experiments experiments, Timeline timeline) {
        this.experiments = experiments;
        this.timeline = timeline;
    }

    /** Runs before a body is read, so an unknown experiment is reported ahead of a bad event. */
    @ModelAttribute
    void requireExperiment(@PathVariable UUID id) {
        experiments.get(id);
    }

    @GetMapping
    @Operation(summary = "An experiment's events, newest first")
    EventList listWorkflowEvents(@PathVariable UUID id, @Valid @ParameterObject Page page) {
        return new EventList(timeline.latest(id, page.limitOr(ExperimentViews.LATEST_EVENTS), page.start()));
    }

    @PostMapping
    @Operation(summary = "Append an event or a marker. It never changes the status")
    EventPosted postWorkflowEvent(
            @AuthenticationPrincipal Caller caller, @PathVariable UUID id, @Valid @RequestBody NewWorkflowEvent event) {
        ObjectNode metadata = requireNonNullElse(event.metadata(), Json.object());
        if (event.markerType() != null) {
            metadata.put(Marker.METADATA_KEY, Marker.checkedName(event.markerType()));
        }
        ReviewMetadata.checkAndComplete(metadata, event.toStatus());
        NewEvent checked = new NewEvent(
                requireNonNullElse(event.eventType(), EventType.NOTE),
                new Actor(requireNonNullElse(event.actorKind(), Actor.AGENT.kind()), caller.userId()),
                event.fromStatus(),
                event.toStatus(),
                event.note(),
                metadata.isEmpty() ? null : metadata);
        return new EventPosted(true, timeline.post(EntityKind.EXPERIMENT, id, checked));
    }
}

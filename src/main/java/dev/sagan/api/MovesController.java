package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.api.ExperimentJson.Moved;
import dev.sagan.api.ExperimentJson.Promoted;
import dev.sagan.api.ExperimentJson.PromotedExperiment;
import dev.sagan.api.ExperimentJson.PromotedRun;
import dev.sagan.api.ExperimentRequests.Approval;
import dev.sagan.api.ExperimentRequests.Note;
import dev.sagan.api.ExperimentRequests.Promotion;
import dev.sagan.api.ExperimentRequests.Usefulness;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Run;
import dev.sagan.workflow.Controls;
import dev.sagan.workflow.Decisions;
import dev.sagan.workflow.DiskConsent;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/experiments/{id}")
@Tag(name = "The owner's moves")
class MovesController {
    private final Experiments experiments;
    private final Decisions decisions;
    private final Controls controls;
    private final ExperimentViews views;
    private final DiskConsent diskConsent;

    MovesController(
            Experiments experiments,
            Decisions decisions,
            Controls controls,
            ExperimentViews views,
            DiskConsent diskConsent) {
        this.experiments = experiments;
        this.decisions = decisions;
        this.controls = controls;
        this.views = views;
        this.diskConsent = diskConsent;
    }

    @PostMapping("/approve")
    @Operation(summary = "Approve the plan that seal or planHash names, and start the work. Needs the approve scope")
    Moved approve(
            @AuthenticationPrincipal Caller caller, @PathVariable UUID id, @Valid @RequestBody Approval approval) {
        caller.requireApproveScope();
        Decisions.Seen seen = new Decisions.Seen(approval.seal(), approval.planHash());
        return views.moved(
                Boolean.TRUE.equals(approval.deleteDisks())
                        ? diskConsent.approveWith(id, seen, Callers.actor(caller), approval.note())
                        : decisions.approve(id, seen, Callers.actor(caller), approval.note()));
    }

    @PostMapping("/reject")
    @Operation(summary = "Send the plan back to planning")
    Moved reject(@AuthenticationPrincipal Caller caller, @PathVariable UUID id, @Valid @RequestBody Note note) {
        // The planner reads why its plan was rejected.
        Callers.requireMaySteer(caller, experiments.get(id).details());
        return views.moved(decisions.reject(id, Callers.actor(caller), note.note()));
    }

    @PostMapping("/defer")
    @Operation(summary = "Put the plan on hold, undecided")
    Moved defer(@AuthenticationPrincipal Caller caller, @PathVariable UUID id, @Valid @RequestBody Note note) {
        return views.moved(decisions.defer(id, Callers.actor(caller), note.note()));
    }

    @PostMapping("/pause")
    @Operation(summary = "Stop its jobs and agents, and keep what they wrote")
    Moved pause(@AuthenticationPrincipal Caller caller, @PathVariable UUID id, @Valid @RequestBody Note note) {
        return views.moved(controls.pause(id, Callers.actor(caller), note.note()));
    }

    @PostMapping("/resume")
    @Operation(summary = "Go on from where it was paused or deferred")
    Moved resume(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        return views.moved(controls.resume(id, Callers.actor(caller)));
    }

    @PostMapping("/cancel")
    @Operation(summary = "Stop it for good")
    Moved cancel(@AuthenticationPrincipal Caller caller, @PathVariable UUID id, @Valid @RequestBody Note note) {
        return views.moved(controls.cancel(id, Callers.actor(caller), note.note()));
    }

    @PostMapping("/retry")
    @Operation(summary = "Run again only what failed, under the same seal")
    Moved retry(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        return views.moved(controls.retry(id, Callers.actor(caller)));
    }

    @PostMapping("/promote")
    @Operation(summary = "Accept the result as useful or not, and complete the experiment")
    Promoted promote(
            @AuthenticationPrincipal Caller caller, @PathVariable UUID id, @Valid @RequestBody Promotion promotion) {
        Decisions.Promotion done = decisions.promote(
                id, promotion.usefulness() == Usefulness.USEFUL, Callers.actor(caller), promotion.note());
        Run newest = done.runs().getFirst();
        return new Promoted(
                true,
                new PromotedExperiment(
                        id, done.experiment().status(), done.experiment().hasCleanResult()),
                new PromotedRun(newest.id(), newest.classification()),
                done.runs().stream().map(Run::id).toList());
    }
}

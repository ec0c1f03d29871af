package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.api.ExperimentJson.Moved;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Run;
import dev.sagan.experiments.Runs;
import dev.sagan.experiments.Seals;
import dev.sagan.results.GateDecisions;
import dev.sagan.results.RunGates;
import dev.sagan.workflow.Gatekeeper;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api")
@Tag(name = "The owner's moves")
class GatesController {
    private final Experiments experiments;
    private final Seals seals;
    private final Runs runs;
    private final GateDecisions decisions;
    private final Gatekeeper gatekeeper;
    private final ExperimentViews views;

    GatesController(
            Experiments experiments,
            Seals seals,
            Runs runs,
            GateDecisions decisions,
            Gatekeeper gatekeeper,
            ExperimentViews views) {
        this.experiments = experiments;
        this.seals = seals;
        this.runs = runs;
        this.decisions = decisions;
        this.gatekeeper = gatekeeper;
        this.views = views;
    }

    @GetMapping("/experiments/{id}/gates")
    @Operation(summary = "Each job's when, what it holds back, and what has come of it")
    GateJson.GateList listGates(@PathVariable UUID id) {
        UUID runId = seals.latest(experiments.get(id).id())
                .flatMap(runs::under)
                .map(Run::id)
                .orElse(null);
        RunGates gates = decisions.current(id);
        return new GateJson.GateList(
                runId,
                gates.sealed().stream()
                        .map(gate -> GateJson.GateView.of(gate, gates))
                        .toList());
    }

    @PostMapping("/runs/{id}/gates/{job}")
    @Operation(summary = "Let a job that waits for the owner go ahead, or skip it. Needs the approve scope")
    Moved answerGate(
            @AuthenticationPrincipal Caller caller,
            @PathVariable UUID id,
            @PathVariable String job,
            @Valid @RequestBody GateJson.GateAnswer answer) {
        caller.requireApproveScope();
        return views.moved(gatekeeper.answer(id, job, answer.goAhead(), Callers.actor(caller), answer.note()));
    }
}

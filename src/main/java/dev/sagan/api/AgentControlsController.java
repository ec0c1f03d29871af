package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.agents.AgentControls;
import dev.sagan.agents.KeptClones;
import dev.sagan.agents.LiveCheck;
import dev.sagan.agents.Provider;
import dev.sagan.api.AgentControlsJson.AgentControlsChange;
import dev.sagan.api.AgentControlsJson.AgentControlsView;
import dev.sagan.api.AgentControlsJson.KeptClone;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/agent-controls")
@Tag(name = "Agent runs")
class AgentControlsController {
    private final AgentControls controls;
    private final KeptClones clones;
    private final LiveCheck liveCheck;

    AgentControlsController(AgentControls controls, KeptClones clones, LiveCheck liveCheck) {
        this.controls = controls;
        this.clones = clones;
        this.liveCheck = liveCheck;
    }

    @GetMapping
    @Operation(
            summary =
                    "What holds agents back (a halt, the cap, rate limits), and the clones whose work could not be saved")
    AgentControlsView agentControls() {
        AgentControls.State state = controls.state();
        List<KeptClone> kept = clones.all().stream()
                .map(run -> new KeptClone(
                        run.id(), run.request(), clones.folderOf(run.id()).toString()))
                .toList();
        return new AgentControlsView(state.haltedAt(), state.maxParallelRuns(), state.rateLimits(), kept);
    }

    @PatchMapping
    @Operation(summary = "Set how many runs may work at once. Needs the approve scope")
    AgentControlsView changeAgentControls(
            @AuthenticationPrincipal Caller caller, @Valid @RequestBody AgentControlsChange change) {
        caller.requireApproveScope();
        controls.setMaxParallelRuns(change.maxParallelRuns());
        return agentControls();
    }

    @PostMapping("/halt")
    @Operation(summary = "Halt all agents. Running ones stop with their work kept, and the rest wait")
    AgentControlsView haltAgents() {
        controls.halt();
        return agentControls();
    }

    @PostMapping("/unhalt")
    @Operation(summary = "Lift the halt. Needs the approve scope")
    AgentControlsView unhaltAgents(@AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        controls.unhalt();
        return agentControls();
    }

    @DeleteMapping("/waits/{provider}")
    @Operation(summary = "End a program's wait for a rate limit or an overloaded API")
    AgentControlsView endAgentWait(@PathVariable String provider) {
        controls.endWait(Provider.named(provider));
        return agentControls();
    }

    @PostMapping("/clones/{runId}/save")
    @Operation(summary = "Try again to save a kept clone's work as a branch. The run's transcript says how it went")
    AgentControlsView saveKeptClone(@PathVariable UUID runId) {
        clones.save(runId);
        return agentControls();
    }

    @DeleteMapping("/clones/{runId}")
    @Operation(summary = "Delete a kept clone, with its unsaved work. Needs the approve scope")
    AgentControlsView discardKeptClone(@AuthenticationPrincipal Caller caller, @PathVariable UUID runId) {
        caller.requireApproveScope();
        clones.discard(runId);
        return agentControls();
    }

    @PostMapping("/live-checks/{provider}")
    @Operation(summary = "Make one cheap model call through the program, sandbox and gateway. Needs the approve scope")
    LiveCheck.Result checkAgentLive(@AuthenticationPrincipal Caller caller, @PathVariable String provider)
            throws IOException, InterruptedException {
        caller.requireApproveScope();
        return liveCheck.run(Provider.named(provider));
    }
}

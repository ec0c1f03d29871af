package dev.sagan.api;

import dev.sagan.agents.AgentRuns;
import dev.sagan.compute.Rentals;
import dev.sagan.inbox.MachineLine;
import dev.sagan.platform.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.UUID;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** For clients that know machines only as RunPod's pods, each under the agent run that planned it. */
@RestController
@RequestMapping("/api")
@Tag(name = "Machines")
class PodsController {
    private final PodViews pods;
    private final Rentals rentals;
    private final AgentRuns agentRuns;

    PodsController(PodViews pods, Rentals rentals, AgentRuns agentRuns) {
        this.pods = pods;
        this.rentals = rentals;
        this.agentRuns = agentRuns;
    }

    @GetMapping("/runpods/active")
    @Operation(summary = "The newest 40 pods that have not stopped, and each account's balance")
    PodJson.ActivePods listActivePods() {
        return pods.active();
    }

    @PostMapping("/agent-runs/{id}/runpod/stop")
    @Operation(summary = "Stop the pods of this run's experiment. Their jobs are collected first, and their disks kept")
    PodJson.StoppedPods stopPods(@PathVariable UUID id) {
        List<MachineLine> live = pods.ofExperiment(agentRuns.get(id).scope().id()).stream()
                .filter(pod -> pod.rental().endedAt() == null && pod.mayBeStopped())
                .toList();
        if (live.isEmpty()) {
            throw Refusal.conflict("no_active_pods", "That run's experiment has no pod to stop.");
        }
        live.forEach(pod -> rentals.stop(pod.rental().id()));
        return new PodJson.StoppedPods(true, live.size());
    }
}

package dev.sagan.api;

import dev.sagan.agents.AgentRuns;
import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.Backends;
import dev.sagan.compute.RentalAlarms;
import dev.sagan.compute.Rentals;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Seals;
import dev.sagan.inbox.MachineBoard;
import dev.sagan.inbox.MachineLine;
import dev.sagan.platform.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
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
    private final MachineBoard board;
    private final Rentals rentals;
    private final RentalAlarms alarms;
    private final Backends backends;
    private final AgentRuns agentRuns;
    private final Seals seals;

    PodsController(
            MachineBoard board,
            Rentals rentals,
            RentalAlarms alarms,
            Backends backends,
            AgentRuns agentRuns,
            Seals seals) {
        this.board = board;
        this.rentals = rentals;
        this.alarms = alarms;
        this.backends = backends;
        this.agentRuns = agentRuns;
        this.seals = seals;
    }

    @GetMapping("/runpods/active")
    @Operation(summary = "The pods that have not stopped, and each account's rate")
    PodJson.ActivePods listActivePods() {
        List<MachineLine> pods = pods();
        List<PodJson.PodAccount> accounts = new ArrayList<>();
        for (BackendSettings backend : backends.all()) {
            if (backend.config() instanceof BackendConfig.RunPod runpod) {
                runpod.accounts().forEach(account -> accounts.add(account(backend.name(), account, pods)));
            }
        }
        return new PodJson.ActivePods(
                pods.stream()
                        .filter(pod -> !pod.rental().isKeptDisk())
                        .map(pod ->
                                PodJson.ActivePod.of(pod, plannerOf(pod.rental().scopeId())))
                        .toList(),
                accounts,
                Instant.now());
    }

    @PostMapping("/agent-runs/{id}/runpod/stop")
    @Operation(summary = "Stop the pods of this run's experiment. Their jobs are collected first, and their disks kept")
    PodJson.StoppedPods stopPods(@PathVariable UUID id) {
        UUID scope = agentRuns.get(id).scope().id();
        List<MachineLine> live = pods().stream()
                .filter(pod -> scope.equals(pod.rental().scopeId()) && pod.mayBeStopped())
                .toList();
        if (live.isEmpty()) {
            throw Refusal.conflict("no_active_pods", "That run's experiment has no pod to stop.");
        }
        live.forEach(pod -> rentals.stop(pod.rental().id()));
        return new PodJson.StoppedPods(true, live.size());
    }

    private List<MachineLine> pods() {
        return board.open().stream()
                .filter(line -> backends.get(line.rental().backend()).kind() == BackendSettings.Kind.RUNPOD)
                .toList();
    }

    private @Nullable UUID plannerOf(@Nullable UUID experimentId) {
        return experimentId == null
                ? null
                : seals.latest(experimentId).map(Seal::agentRunId).orElse(null);
    }

    private PodJson.PodAccount account(String backend, String account, List<MachineLine> pods) {
        return new PodJson.PodAccount(
                account,
                backend + ", " + account,
                MachineBoard.rate(pods.stream()
                        .map(MachineLine::rental)
                        .filter(rental -> rental.backend().equals(backend)
                                && rental.account().equals(account))
                        .toList()),
                Instant.now(),
                alarms.all().stream()
                        .filter(alarm -> alarm.backend().equals(backend)
                                && alarm.account().equals(account))
                        .map(RentalAlarms.Alarm::message)
                        .findFirst()
                        .orElse(null));
    }
}

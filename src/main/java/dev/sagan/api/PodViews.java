package dev.sagan.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.AgentRun;
import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.Backends;
import dev.sagan.compute.Job;
import dev.sagan.compute.PodBalances;
import dev.sagan.compute.RentalAlarms;
import dev.sagan.inbox.MachineBoard;
import dev.sagan.inbox.MachineLine;
import dev.sagan.workflow.ProgressReports;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Machines on RunPod, each under the agent run that planned it. */
@Component
class PodViews {
    private static final int MOST_ACTIVE = 40;

    private final MachineBoard board;
    private final RentalAlarms alarms;
    private final Backends backends;
    private final PodBalances balances;
    private final ProgressReports reports;

    PodViews(
            MachineBoard board, RentalAlarms alarms, Backends backends, PodBalances balances, ProgressReports reports) {
        this.board = board;
        this.alarms = alarms;
        this.backends = backends;
        this.balances = balances;
        this.reports = reports;
    }

    PodJson.ActivePods active() {
        List<MachineLine> pods = onRunPod(board.open());
        List<PodJson.PodAccount> accounts = new ArrayList<>();
        for (BackendSettings backend : backends.all()) {
            if (backend.config() instanceof BackendConfig.RunPod runpod) {
                runpod.accounts().forEach(account -> accounts.add(account(backend, account, pods)));
            }
        }
        return new PodJson.ActivePods(
                pods.reversed().stream()
                        .filter(pod -> !pod.rental().isKeptDisk())
                        .limit(MOST_ACTIVE)
                        .map(this::activePod)
                        .toList(),
                accounts,
                Instant.now());
    }

    /** By the run that planned them, oldest first. A run with none is left out. */
    Map<UUID, List<PodJson.Pod>> plannedBy(List<AgentRun> runs) {
        Map<UUID, List<PodJson.Pod>> byRun = new HashMap<>();
        for (UUID scopeId :
                runs.stream().map(run -> run.scope().id()).distinct().toList()) {
            Map<UUID, Long> podsOfJob = new HashMap<>();
            for (MachineLine pod : ofExperiment(scopeId)) {
                Job job = requireNonNull(pod.job());
                long earlier = podsOfJob.getOrDefault(job.id(), 0L);
                pod.rental().jobIds().forEach(id -> podsOfJob.merge(id, 1L, Long::sum));
                reports.plannerOf(job)
                        .ifPresent(planner -> byRun.computeIfAbsent(planner, none -> new ArrayList<>())
                                .add(PodJson.Pod.of(pod, planner, earlier)));
            }
        }
        return byRun;
    }

    List<MachineLine> ofExperiment(UUID experimentId) {
        return onRunPod(board.ofExperiment(experimentId));
    }

    private List<MachineLine> onRunPod(List<MachineLine> machines) {
        return machines.stream()
                .filter(line -> backends.get(line.rental().backend()).kind() == BackendSettings.Kind.RUNPOD)
                .toList();
    }

    private PodJson.ActivePod activePod(MachineLine pod) {
        Optional<Job> job = Optional.ofNullable(pod.job());
        return PodJson.ActivePod.of(
                pod,
                job.flatMap(reports::plannerOf).orElse(null),
                job.flatMap(reports::timeRemaining).orElse(null));
    }

    private PodJson.PodAccount account(BackendSettings backend, String account, List<MachineLine> pods) {
        PodBalances.Reading reading = balances.of(backend, account);
        PodBalances.Balance balance = reading.balance();
        BigDecimal ownRate = MachineBoard.rate(pods.stream()
                .map(MachineLine::rental)
                .filter(rental -> rental.backend().equals(backend.name())
                        && rental.account().equals(account))
                .toList());
        return new PodJson.PodAccount(
                account,
                backend.name() + ", " + account,
                balance.email(),
                balance.clientBalance(),
                requireNonNullElse(balance.currentSpendPerHr(), ownRate),
                balance.spendLimit(),
                balance.minBalance(),
                balance.underBalance(),
                reading.fetchedAt(),
                alarms.all().stream()
                        .filter(alarm -> alarm.backend().equals(backend.name())
                                && alarm.account().equals(account))
                        .map(RentalAlarms.Alarm::message)
                        .findFirst()
                        .orElse(reading.problem()));
    }
}

package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunKind;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.NewRunEvent;
import dev.sagan.api.AgentRunJson.RetriedRun;
import dev.sagan.api.http.RefusalWithField;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.experiments.Seals;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.workflow.Controls;
import dev.sagan.workflow.OwnerMove;
import dev.sagan.workflow.RunRetries;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The owner's moves, for clients that name an agent run instead of its experiment or task. */
@RestController
@RequestMapping("/api/agent-runs")
@Tag(name = "Agent runs")
class AgentRunMovesController {
    private final Transactions transactions;
    private final AgentRuns runs;
    private final Experiments experiments;
    private final PlanVersions plans;
    private final Seals seals;
    private final Controls controls;
    private final RunRetries retries;

    AgentRunMovesController(
            Transactions transactions,
            AgentRuns runs,
            Experiments experiments,
            PlanVersions plans,
            Seals seals,
            Controls controls,
            RunRetries retries) {
        this.transactions = transactions;
        this.runs = runs;
        this.experiments = experiments;
        this.plans = plans;
        this.seals = seals;
        this.controls = controls;
        this.retries = retries;
    }

    @PostMapping("/{id}/retry")
    @Operation(summary = "Try again where a question, or a record's latest run, failed, was cancelled or was rejected")
    RetriedRun retryAgentRun(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) throws IOException {
        AgentRun run = runs.get(id);
        if (!run.aside()) {
            Callers.requireMaySteer(caller, experiments.get(run.scope().id()).details());
        } else if (run.kind() == AgentRunKind.APPLY) {
            caller.requireApproveScope();
        }
        return new RetriedRun(
                true, retries.retry(run, Callers.actor(caller)).orElse(null), id, "Sagan is at work on it again.");
    }

    @PostMapping("/{id}/cancel")
    @Operation(summary = "Cancel a queued or running run. What it had written is kept for a retry")
    Ok cancelAgentRun(@PathVariable UUID id) {
        AgentRunStatus status = runs.get(id).status();
        if (!status.isWorking() && status != AgentRunStatus.CANCELLED) {
            throw Refusal.conflict(
                    "not_cancellable",
                    "That run is " + status.code() + ". Only a queued or running one can be cancelled.");
        }
        runs.cancel(id);
        return Ok.DONE;
    }

    @PostMapping("/{id}/launch-pod")
    @Operation(
            summary = "Set the approved plan that this run wrote going again, if it has stopped. It approves nothing")
    Ok launchPod(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        AgentRun run = runs.get(id);
        if (run.kind() != AgentRunKind.EXPERIMENT) {
            Refusal refusal = Refusal.conflict("not_experiment_run", "That run wrote no plan. Name the planner's run.");
            throw new RefusalWithField(refusal, "kind", run.kind().code());
        }
        transactions.run(() -> {
            Experiment experiment = experiments.lock(run.scope().id());
            if (plans.latest(experiment.id()).isEmpty()) {
                throw Refusal.conflict("plan_md_missing", "#" + experiment.number() + " has no plan yet.");
            }
            if (!id.equals(seals.approved(experiment.id()).agentRunId())) {
                throw Refusal.conflict(
                        "seal_required",
                        "The approved plan of #" + experiment.number() + " is not the one that this run wrote.");
            }
            if (!experiment.isBeingWorkedOn()) {
                goOn(experiment, caller);
            }
            runs.appendEvents(id, List.of(new NewRunEvent("launch_pod_requested", null, null)));
        });
        return Ok.DONE;
    }

    private void goOn(Experiment experiment, Caller caller) {
        if (OwnerMove.RESUME.isOpenTo(experiment)) {
            controls.resume(experiment.id(), Callers.actor(caller));
        } else {
            controls.retry(experiment.id(), Callers.actor(caller));
        }
    }
}

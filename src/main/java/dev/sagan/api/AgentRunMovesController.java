package dev.sagan.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Caller;
import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunKind;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.NewRunEvent;
import dev.sagan.api.AgentRunJson.NewAgentRun;
import dev.sagan.api.AgentRunJson.RetriedRun;
import dev.sagan.api.AgentRunJson.StartedRun;
import dev.sagan.api.ExperimentRequests.Approval;
import dev.sagan.api.ExperimentRequests.Note;
import dev.sagan.api.http.ErrorBody;
import dev.sagan.api.http.InputErrors;
import dev.sagan.api.http.RefusalWithField;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Seals;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.EntityKind;
import dev.sagan.workflow.Controls;
import dev.sagan.workflow.Decisions;
import dev.sagan.workflow.OwnerMove;
import dev.sagan.workflow.Proposals;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.Valid;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The owner's moves, for clients that name an agent run instead of its experiment. */
@RestController
@RequestMapping("/api/agent-runs")
@Tag(name = "Agent runs")
class AgentRunMovesController {
    private static final Set<AgentRunStatus> RETRYABLE =
            Set.of(AgentRunStatus.FAILED, AgentRunStatus.BLOCKED, AgentRunStatus.CANCELLED, AgentRunStatus.REJECTED);

    private final Transactions transactions;
    private final AgentRuns runs;
    private final Experiments experiments;
    private final PlanVersions plans;
    private final Seals seals;
    private final Proposals proposals;
    private final Decisions decisions;
    private final Controls controls;

    AgentRunMovesController(
            Transactions transactions,
            AgentRuns runs,
            Experiments experiments,
            PlanVersions plans,
            Seals seals,
            Proposals proposals,
            Decisions decisions,
            Controls controls) {
        this.transactions = transactions;
        this.runs = runs;
        this.experiments = experiments;
        this.plans = plans;
        this.seals = seals;
        this.proposals = proposals;
        this.decisions = decisions;
        this.controls = controls;
    }

    @PostMapping
    @Operation(summary = "Send the planner to an experiment, with a request. No other kind of run can be asked for")
    StartedRun startAgentRun(@AuthenticationPrincipal Caller caller, @Valid @RequestBody NewAgentRun run) {
        if (run.kind() == AgentRunKind.CLASSIFY) {
            throw InputErrors.field("kind", "must be one of plan, apply, qa, experiment");
        }
        if (run.kind() != AgentRunKind.EXPERIMENT) {
            throw Unbuilt.refusal("Asking for a run of kind " + run.kind().code());
        }
        if (!EntityKind.EXPERIMENT.code().equals(run.scopeEntityKind()) || run.scopeEntityId() == null) {
            throw Unbuilt.refusal("A run whose scopeEntityKind and scopeEntityId do not name an experiment");
        }
        if (run.chatSessionId() != null) {
            throw Unbuilt.refusal("chatSessionId");
        }
        Experiment experiment = experiments.get(run.scopeEntityId());
        if (Boolean.FALSE.equals(run.approvalRequired())
                && !experiment.details().autoApprovePlan()) {
            throw InputErrors.field("approvalRequired", "can be false only for an experiment with autoApprovePlan");
        }
        Callers.requireMaySteer(caller, experiment.details());
        return new StartedRun(proposals.dispatchPlanner(experiment.id(), run.request(), Callers.actor(caller)));
    }

    @PostMapping("/{id}/approve")
    @Operation(summary = "Approve the plan that this run wrote, if it is still the latest. Needs the approve scope")
    Ok approveAgentRun(
            @AuthenticationPrincipal Caller caller, @PathVariable UUID id, @Valid @RequestBody Approval approval) {
        caller.requireApproveScope();
        transactions.run(() -> {
            Seal seal = awaitingApproval(id);
            Decisions.Seen seen =
                    new Decisions.Seen(requireNonNullElse(approval.seal(), seal.hash()), approval.planHash());
            decisions.approve(seal.experimentId(), seen, Callers.actor(caller), approval.note());
        });
        return Ok.DONE;
    }

    @PostMapping("/{id}/reject")
    @Operation(summary = "Reject the plan that this run wrote")
    Ok rejectAgentRun(@AuthenticationPrincipal Caller caller, @PathVariable UUID id, @Valid @RequestBody Note note) {
        transactions.run(() -> {
            UUID experimentId = awaitingApproval(id).experimentId();
            Callers.requireMaySteer(caller, experiments.get(experimentId).details());
            decisions.reject(experimentId, Callers.actor(caller), note.note());
        });
        return Ok.DONE;
    }

    @PostMapping("/{id}/retry")
    @Operation(summary = "Try again where an experiment's latest run failed, was cancelled or was rejected")
    RetriedRun retryAgentRun(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        AgentRun run = runs.get(id);
        Optional<UUID> latestStage = runs.forScope(run.scope().id()).stream()
                .filter(other -> !other.aside())
                .map(AgentRun::id)
                .findFirst();
        if (!RETRYABLE.contains(run.status()) || !latestStage.equals(Optional.of(id))) {
            throw Refusal.conflict(
                    "not_retryable",
                    "Only an experiment's latest run can be retried, and only if it failed, was cancelled or was rejected.");
        }
        Experiment experiment = experiments.get(run.scope().id());
        Callers.requireMaySteer(caller, experiment.details());
        UUID next = null;
        if (run.kind() == AgentRunKind.EXPERIMENT) {
            next = proposals.dispatchPlanner(experiment.id(), null, Callers.actor(caller));
        } else {
            goOn(experiment, caller);
        }
        return new RetriedRun(true, next, id, "Sagan is at work on #" + experiment.number() + " again.");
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

    @ExceptionHandler
    ResponseEntity<ErrorBody> unreadable(HttpMessageNotReadableException unreadable, HttpServletRequest request) {
        ErrorBody body = InputErrors.of(unreadable);
        boolean isBadJsonForANewRun = request.getRequestURI().endsWith("/agent-runs")
                && requireNonNull(body.detail()).properties().isEmpty();
        return (isBadJsonForANewRun ? body.withCode(InputErrors.INVALID_BODY) : body).reply(HttpStatus.BAD_REQUEST);
    }

    /** Locks the experiment, so that its plan is still this run's when the decision is made. */
    private Seal awaitingApproval(UUID runId) {
        return runs.find(runId)
                .filter(run -> !run.aside() && run.status() == AgentRunStatus.AWAITING_APPROVAL)
                .flatMap(run -> seals.latest(experiments.lock(run.scope().id()).id()))
                .filter(seal -> runId.equals(seal.agentRunId()))
                .orElseThrow(() -> Refusal.conflict(
                        "not_awaiting_approval", "No plan of run " + runId + " waits for a decision."));
    }

    private void goOn(Experiment experiment, Caller caller) {
        if (OwnerMove.RESUME.isOpenTo(experiment)) {
            controls.resume(experiment.id(), Callers.actor(caller));
        } else {
            controls.retry(experiment.id(), Callers.actor(caller));
        }
    }
}

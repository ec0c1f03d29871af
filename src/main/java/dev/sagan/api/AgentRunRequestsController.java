package dev.sagan.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Caller;
import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunKind;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.AgentRuns;
import dev.sagan.api.AgentRunJson.NewAgentRun;
import dev.sagan.api.AgentRunJson.StartedRun;
import dev.sagan.api.ExperimentRequests.Approval;
import dev.sagan.api.ExperimentRequests.Note;
import dev.sagan.api.http.ErrorBody;
import dev.sagan.api.http.InputErrors;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Seals;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.workflow.Decisions;
import dev.sagan.workflow.Proposals;
import dev.sagan.workflow.RequestedRunControls;
import dev.sagan.workflow.RunRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.Valid;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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

/** Asking for an agent run, and deciding on the plan that one wrote. */
@RestController
@RequestMapping("/api/agent-runs")
@Tag(name = "Agent runs")
class AgentRunRequestsController {
    private final Transactions transactions;
    private final AgentRuns runs;
    private final Experiments experiments;
    private final Seals seals;
    private final Proposals proposals;
    private final Decisions decisions;
    private final RequestedRunControls requested;

    AgentRunRequestsController(
            Transactions transactions,
            AgentRuns runs,
            Experiments experiments,
            Seals seals,
            Proposals proposals,
            Decisions decisions,
            RequestedRunControls requested) {
        this.transactions = transactions;
        this.runs = runs;
        this.experiments = experiments;
        this.seals = seals;
        this.proposals = proposals;
        this.decisions = decisions;
        this.requested = requested;
    }

    @PostMapping
    @Operation(
            summary =
                    "Ask for a plan, a change (needs the approve scope) or an answer, or send the planner to an experiment")
    StartedRun startAgentRun(@AuthenticationPrincipal Caller caller, @Valid @RequestBody NewAgentRun run) {
        if (run.kind() == AgentRunKind.CLASSIFY) {
            throw InputErrors.field("kind", "must be one of plan, apply, qa, experiment");
        }
        if (run.chatSessionId() != null) {
            throw InputErrors.field(
                    "chatSessionId",
                    "is not taken here; post the request as body to /api/conversations/" + run.chatSessionId()
                            + "/send");
        }
        if (run.kind() != AgentRunKind.EXPERIMENT) {
            return new StartedRun(startAside(caller, run));
        }
        if (!EntityKind.EXPERIMENT.code().equals(run.scopeEntityKind()) || run.scopeEntityId() == null) {
            throw InputErrors.field(
                    "scopeEntityId",
                    "must name an experiment, with scopeEntityKind experiment; file one first with POST /api/experiments");
        }
        if (run.role() != null) {
            throw InputErrors.field("role", "is for a run of kind plan, apply or qa");
        }
        Experiment experiment = experiments.get(run.scopeEntityId());
        if (Boolean.FALSE.equals(run.approvalRequired())
                && !experiment.details().autoApprovePlan()) {
            throw InputErrors.field("approvalRequired", "can be false only for an experiment with autoApprovePlan");
        }
        Callers.requireMaySteer(caller, experiment.details());
        return new StartedRun(proposals.dispatchPlanner(experiment.id(), run.request(), Callers.actor(caller)));
    }

    private UUID startAside(Caller caller, NewAgentRun run) {
        if (run.kind() == AgentRunKind.APPLY) {
            caller.requireApproveScope();
        }
        if (run.kind() == AgentRunKind.PLAN && Boolean.FALSE.equals(run.approvalRequired())) {
            throw InputErrors.field(
                    "approvalRequired", "cannot be false for a plan; to do without one, ask for a run of kind apply");
        }
        return requested.start(
                run.kind(),
                scopeOf(run),
                new RunRequest(run.request(), run.projectId(), run.role()),
                Callers.actor(caller));
    }

    private static @Nullable Entity scopeOf(NewAgentRun run) {
        if (run.scopeEntityKind() == null && run.scopeEntityId() == null) {
            return null;
        }
        EntityKind kind = Stream.of(EntityKind.TODO, EntityKind.EXPERIMENT, EntityKind.PROJECT)
                .filter(known -> known.code().equals(run.scopeEntityKind()))
                .findFirst()
                .orElseThrow(() -> InputErrors.field("scopeEntityKind", "must be one of todo, experiment, project"));
        if (run.scopeEntityId() == null) {
            throw InputErrors.field("scopeEntityId", "is required with scopeEntityKind");
        }
        return new Entity(kind, run.scopeEntityId());
    }

    @PostMapping("/{id}/approve")
    @Operation(summary = "Approve the plan that this run wrote, if it is still the latest. Needs the approve scope")
    Ok approveAgentRun(
            @AuthenticationPrincipal Caller caller, @PathVariable UUID id, @Valid @RequestBody Approval approval) {
        caller.requireApproveScope();
        Optional<AgentRun> aside = runs.find(id).filter(AgentRun::aside);
        if (aside.isPresent()) {
            requested.approve(aside.get(), approval.planHash(), Callers.actor(caller), approval.note());
            return Ok.DONE;
        }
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
        Optional<AgentRun> aside = runs.find(id).filter(AgentRun::aside);
        if (aside.isPresent()) {
            requested.reject(aside.get(), Callers.actor(caller), note.note());
            return Ok.DONE;
        }
        transactions.run(() -> {
            UUID experimentId = awaitingApproval(id).experimentId();
            Callers.requireMaySteer(caller, experiments.get(experimentId).details());
            decisions.reject(experimentId, Callers.actor(caller), note.note());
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
}

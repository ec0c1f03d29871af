package dev.sagan.workflow;

import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.AgentRuns;
import dev.sagan.experiments.ApprovalRequest;
import dev.sagan.experiments.ApprovalRequests;
import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.PlanVersion;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Seals;
import dev.sagan.experiments.Status;
import dev.sagan.plans.Heading;
import dev.sagan.plans.Plan;
import dev.sagan.platform.Json;
import dev.sagan.platform.Texts;
import dev.sagan.reviews.Panels;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.Marker;
import dev.sagan.timeline.NewEvent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Puts a plan before the owner, and takes it away again. The caller holds the experiment's lock. */
@Component
class ApprovalDesk {
    private static final Map<Heading, List<String>> PLAN_JSON_KEYS = Map.of(
            Heading.GOAL, List.of("goal"),
            Heading.HYPOTHESIS, List.of("hypothesis"),
            Heading.PREDICTION, List.of("prediction"),
            Heading.KILL_CRITERION, List.of("killCriterion"),
            Heading.COMPUTE_AND_HARDWARE, List.of("compute", "hardware"),
            Heading.ARTIFACTS, List.of("artifacts"),
            Heading.VERIFICATION, List.of("verification"),
            Heading.RISKS_AND_RED_TEAM, List.of("risks"),
            Heading.LIKELY_CLEAN_RESULT, List.of("likelyCleanResult"));

    private final Mover mover;
    private final Experiments experiments;
    private final PlanVersions plans;
    private final Seals seals;
    private final ApprovalRequests requests;
    private final AgentRuns agentRuns;
    private final Panels panels;
    private final AgentCalls agents;

    ApprovalDesk(
            Mover mover,
            Experiments experiments,
            PlanVersions plans,
            Seals seals,
            ApprovalRequests requests,
            AgentRuns agentRuns,
            Panels panels,
            AgentCalls agents) {
        this.mover = mover;
        this.experiments = experiments;
        this.plans = plans;
        this.seals = seals;
        this.requests = requests;
        this.agentRuns = agentRuns;
        this.panels = panels;
        this.agents = agents;
    }

    Experiment propose(Experiment locked, Sealer.Sealable proposal, Actor author, @Nullable UUID agentRunId) {
        withdraw(locked, ApprovalRequest.State.CANCELLED, author, "A newer plan took its place.");
        Plan plan = proposal.plan();
        PlanVersion version = plans.add(locked.id(), plan.text(), author);
        Seal seal =
                seals.add(locked.id(), version.version(), proposal.sealed(), proposal.uncommittedChanges(), agentRunId);
        experiments.editPlanJson(locked.id(), planJson -> describe(plan, planJson));
        String holds = seal.plan().launchesJobs()
                ? ": " + Texts.count(plan.jobs().size(), "job") + " and "
                        + Texts.count(plan.predictions().size(), "prediction")
                : "";
        mover.mark(
                locked,
                Marker.PLAN,
                author,
                "Plan v" + version.version() + holds + ", on commit "
                        + Texts.shortHash(seal.plan().baseCommit()) + ".");
        Experiment driven = mover.drive(locked, proposal.sealed().route());
        return present(
                driven,
                Move.to(Status.PLAN_PENDING, "The plan passed its check.").by(author));
    }

    Optional<String> latestPlanHash(UUID experimentId) {
        return plans.latest(experimentId).map(PlanVersion::sha256);
    }

    /** Asks for a decision on the latest seal. */
    Experiment present(Experiment locked, Move move) {
        Experiment pending = mover.move(locked, move);
        Seal seal = seals.latest(locked.id()).orElseThrow();
        requests.open(pending, seal, move.actor());
        if (seal.agentRunId() != null) {
            agentRuns.markDecision(seal.agentRunId(), AgentRunStatus.AWAITING_APPROVAL, null);
        }
        return pending;
    }

    Experiment approve(Experiment locked, Seal seal, Actor actor, @Nullable String note) {
        seals.approve(seal, actor);
        requests.resolve(locked.id(), ApprovalRequest.State.APPROVED, actor, note);
        if (seal.agentRunId() != null) {
            agentRuns.markDecision(seal.agentRunId(), AgentRunStatus.APPROVED, actor.userId());
        }
        String sealed = "Plan v" + seal.planVersion() + " is sealed as " + Texts.shortHash(seal.hash()) + ".";
        mover.record(
                locked,
                NewEvent.of(EventType.APPROVED, actor, note == null ? sealed : sealed + " " + note)
                        .with(Json.object()
                                .put("seal", seal.hash())
                                .put("planHash", seal.plan().planSha256())));
        return mover.move(
                locked, Move.to(Status.APPROVED, "The plan was approved.").by(actor));
    }

    Experiment reject(Experiment locked, Actor actor, @Nullable String note) {
        OwnerMove.REJECT.require(locked, "be rejected");
        withdraw(locked, ApprovalRequest.State.REJECTED, actor, note);
        mover.record(locked, NewEvent.of(EventType.REJECTED, actor, Texts.blankToNull(note)));
        Move move = Move.to(Status.PLANNING, "The owner rejected the plan.").by(actor);
        String cause =
                note == null || note.isBlank() ? "The plan was rejected." : "The plan was rejected: " + note.strip();
        return mover.move(
                locked,
                locked.isDriven()
                        ? move.haltedBy(Blocker.of(cause, "Revise the plan, or cancel the experiment."))
                        : move);
    }

    /** Settles a pending request with anything but an approval, and gives up a review that is under way. */
    void withdraw(Experiment locked, ApprovalRequest.State decision, Actor actor, @Nullable String note) {
        panels.close(locked.id());
        requests.resolve(locked.id(), decision, actor, note);
        if (decision != ApprovalRequest.State.DEFERRED) {
            AgentRunStatus status =
                    decision == ApprovalRequest.State.REJECTED ? AgentRunStatus.REJECTED : AgentRunStatus.CANCELLED;
            seals.latest(locked.id())
                    .filter(seal -> seal.approvedAt() == null)
                    .map(Seal::agentRunId)
                    .filter(runId -> agentRuns.get(runId).status() == AgentRunStatus.AWAITING_APPROVAL)
                    .ifPresent(runId -> agentRuns.markDecision(runId, status, actor.userId()));
        }
    }

    private static void describe(Plan plan, ObjectNode planJson) {
        PLAN_JSON_KEYS.forEach((heading, keys) ->
                keys.forEach(key -> planJson.put(key, plan.section(heading).orElse(null))));
        planJson.set("sections", Json.MAPPER.valueToTree(plan.sections()));
    }

    /** Refuses while the owner is still there to put it right, if no agent could carry the plan out. */
    void requireWorkable(Experiment locked, Seal seal) {
        if (seal.plan().route() == Route.AGENT) {
            agents.requireReady(locked);
        }
    }
}

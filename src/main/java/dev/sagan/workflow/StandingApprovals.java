package dev.sagan.workflow;

import dev.sagan.experiments.ApprovalRequest;
import dev.sagan.experiments.ApprovalRequests;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.experiments.Seals;
import dev.sagan.projects.Project;
import dev.sagan.spend.Budgets;
import dev.sagan.spend.PolicyApprovals;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.Marker;
import java.math.BigDecimal;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Approves a planner's plan on the owner's earlier word: the experiment's {@code autoApprovePlan}, or the project's policy. */
@Component
class StandingApprovals {
    private final Mover mover;
    private final ApprovalDesk desk;
    private final ApprovalRequests requests;
    private final Seals seals;
    private final OwnersDecisions owners;
    private final AgentCalls agents;
    private final PolicyApprovals policy;
    private final Budgets budgets;

    StandingApprovals(
            Mover mover,
            ApprovalDesk desk,
            ApprovalRequests requests,
            Seals seals,
            OwnersDecisions owners,
            AgentCalls agents,
            PolicyApprovals policy,
            Budgets budgets) {
        this.mover = mover;
        this.desk = desk;
        this.requests = requests;
        this.seals = seals;
        this.owners = owners;
        this.agents = agents;
        this.policy = policy;
        this.budgets = budgets;
    }

    /** In the transaction that put the plan before the owner. */
    void consider(Experiment pending) {
        Seal seal = seals.latest(pending.id()).orElseThrow();
        Project project = agents.projectOf(pending);
        boolean flagged = pending.details().autoApprovePlan();
        if (!flagged && !project.policy().approvesPlans()) {
            return;
        }
        Optional<String> reason = owners.reasonFor(pending, seal);
        if (reason.isPresent()) {
            decline(pending, reason.get());
        } else if (flagged) {
            desk.approve(pending, seal, Actor.SYSTEM, "The owner set autoApprovePlan.");
        } else if (wasTurnedDown(pending)) {
            decline(pending, "you did not approve an earlier version");
        } else {
            weigh(pending, project, seal);
        }
    }

    private boolean wasTurnedDown(Experiment experiment) {
        return requests.of(experiment.id()).stream()
                .anyMatch(request -> request.status() == ApprovalRequest.State.REJECTED
                        || request.status() == ApprovalRequest.State.DEFERRED);
    }

    private void weigh(Experiment pending, Project project, Seal seal) {
        SealedPlan plan = seal.plan();
        var demand = new PolicyApprovals.Demand(
                BigDecimal.valueOf(plan.cost().worstCaseGpuHours()),
                plan.cost().worstCaseUsd(),
                plan.budget().maxUsd());
        switch (policy.claim(project, seal.id(), demand)) {
            case PolicyApprovals.Ruling.Declined declined -> decline(pending, declined.why());
            case PolicyApprovals.Ruling.Granted granted -> {
                desk.approve(
                        pending, seal, Actor.SYSTEM, "Approved by the project's policy: up to " + granted.rule() + ".");
                budgets.setLimit(Entity.experiment(pending.id()), granted.maxUsd());
            }
        }
    }

    private void decline(Experiment pending, String why) {
        mover.mark(pending, Marker.APPROVAL, Actor.SYSTEM, "Not approved automatically: " + why + ".");
    }
}

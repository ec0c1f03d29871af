package dev.sagan.workflow;

import static java.util.Objects.requireNonNull;

import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.experiments.Seals;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Projects;
import dev.sagan.spend.Budget;
import dev.sagan.spend.Budgets;
import dev.sagan.spend.PolicyApprovals;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Gives an experiment a budget for each phase, and keeps it from going on when that is spent. */
@Component
class Spending {
    /** No agent works in these, and no job of the plan. */
    static final Set<Status> FREE = Set.of(Status.TESTING, Status.VERIFYING, Status.FOLLOWUPS_RUNNING);

    private final Budgets budgets;
    private final Projects projects;
    private final Seals seals;
    private final PolicyApprovals policy;

    Spending(Budgets budgets, Projects projects, Seals seals, PolicyApprovals policy) {
        this.budgets = budgets;
        this.projects = projects;
        this.seals = seals;
        this.policy = policy;
    }

    /** For every move of a driven experiment. */
    void allow(Experiment locked, Move move) {
        Entity scope = Entity.experiment(locked.id());
        boolean planning = move.to() == Status.CLARIFYING || move.to() == Status.PLANNING;
        if (move.to() == Status.APPROVED && locked.status() == Status.PLAN_PENDING) {
            openApproved(scope, seals.approved(locked.id()).plan());
        } else if (planning
                && move.blocker() == null
                && budgets.inForce(scope)
                        .filter(budget -> budget.phase() == Budget.Phase.PLANNING)
                        .isEmpty()) {
            UUID projectId = locked.details().projectId();
            budgets.open(
                    scope,
                    Budget.Phase.PLANNING,
                    null,
                    projectId == null ? null : projects.get(projectId).policy().planningUsd());
        }
        if (move.to().turn().isSagans()
                && !FREE.contains(move.to())
                && move.blocker() == null
                && !move.actor().equals(Actor.SYSTEM)) {
            spent(locked).map(budget -> blocker(locked, budget)).ifPresent(blocker -> {
                throw Refusal.conflict("budget_spent", blocker.cause() + " " + blocker.fix());
            });
        }
    }

    /** The budget in force, if it has run out. */
    Optional<Budget> spent(Experiment experiment) {
        return budgets.inForce(Entity.experiment(experiment.id())).filter(Budget::isSpent);
    }

    /** Whether the plan's jobs may all run again without the owner. If so, that is counted against the policy. */
    boolean claimRerun(Experiment locked, Seal seal) {
        return hasRoomFor(seal)
                && policy.claimRerun(
                        projects.get(requireNonNull(locked.details().projectId())),
                        seal.id(),
                        BigDecimal.valueOf(seal.plan().cost().worstCaseGpuHours()));
    }

    private boolean hasRoomFor(Seal seal) {
        BigDecimal worstCase = seal.plan().cost().worstCaseUsd();
        return worstCase.signum() == 0
                || budgets.inForce(Entity.experiment(seal.experimentId()))
                        .filter(budget -> budget.hasRoomFor(worstCase))
                        .isPresent();
    }

    static Blocker blocker(Experiment experiment, Budget budget) {
        return Blocker.of(
                (budget.phase() == Budget.Phase.PLANNING ? "The planning cap is reached: " : "The budget is spent: ")
                        + budget.standing() + ".",
                "Raise the limit on its page, or with: sagan budget " + experiment.number() + " --max-usd USD");
    }

    private void openApproved(Entity scope, SealedPlan plan) {
        BigDecimal estimate = plan.cost().estimateUsd();
        BigDecimal warnUsd = plan.budget().warnUsd();
        budgets.open(
                scope,
                Budget.Phase.APPROVED,
                warnUsd == null && estimate.signum() > 0 ? estimate : warnUsd,
                plan.budget().maxUsd());
    }
}

package dev.sagan.workflow;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.compute.Jobs;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Route;
import dev.sagan.spend.Budget;
import org.springframework.stereotype.Component;

/** Stops an experiment whose budget is spent, without throwing away what is paid for or holding up what is free. */
@Component
class BudgetStop {
    private final Spending spending;
    private final Mover mover;
    private final AgentCalls agents;
    private final RunningStage running;
    private final Jobs jobs;

    BudgetStop(Spending spending, Mover mover, AgentCalls agents, RunningStage running, Jobs jobs) {
        this.spending = spending;
        this.mover = mover;
        this.agents = agents;
        this.running = running;
        this.jobs = jobs;
    }

    /** Returns whether the stage must not go on. */
    boolean holds(Experiment experiment) {
        Budget budget = spending.spent(experiment).orElse(null);
        if (budget == null || isFree(experiment)) {
            return false;
        }
        AgentRun run = agents.current(experiment).orElse(null);
        if (run != null && run.status() == AgentRunStatus.COMPLETED) {
            return false;
        }
        // The gateway refuses its next call, so it can spend no more, and the reply that crossed the line may be its
        // answer.
        if (run != null
                && run.status() == AgentRunStatus.RUNNING
                && run.tokens().total() > 0) {
            return true;
        }
        mover.step(
                experiment,
                locked -> spending.spent(locked).ifPresent(still -> {
                    jobs.stopAllFor(locked.id());
                    mover.move(
                            locked,
                            Move.block(Spending.blocker(locked, still), locked.status())
                                    .telling(locked.progress().feedback()));
                }));
        return true;
    }

    private boolean isFree(Experiment experiment) {
        return switch (experiment.status()) {
            case VERIFYING, FOLLOWUPS_RUNNING -> true;
            case QUEUED, RUNNING -> running.hasRunEverything(experiment);
            case INTERPRETING -> experiment.progress().route() == Route.LIGHT;
            default -> false;
        };
    }
}

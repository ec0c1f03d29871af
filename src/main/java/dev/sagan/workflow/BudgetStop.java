package dev.sagan.workflow;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.compute.Jobs;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Route;
import dev.sagan.reviews.Reviews;
import dev.sagan.reviews.Seat;
import dev.sagan.spend.Budget;
import java.util.List;
import org.springframework.stereotype.Component;

/** Stops an experiment whose budget is spent, without throwing away what is paid for or holding up what is free. */
@Component
class BudgetStop {
    private final Spending spending;
    private final Mover mover;
    private final AgentCalls agents;
    private final RunningStage running;
    private final Jobs jobs;
    private final Reviews reviews;

    BudgetStop(Spending spending, Mover mover, AgentCalls agents, RunningStage running, Jobs jobs, Reviews reviews) {
        this.spending = spending;
        this.mover = mover;
        this.agents = agents;
        this.running = running;
        this.jobs = jobs;
        this.reviews = reviews;
    }

    /** Returns whether the stage must not go on. */
    boolean holds(Experiment experiment) {
        Budget budget = spending.spent(experiment).orElse(null);
        if (budget == null || isFree(experiment)) {
            return false;
        }
        List<AgentRun> runs = runsOfStage(experiment);
        if (!runs.isEmpty() && runs.stream().allMatch(run -> run.status() == AgentRunStatus.COMPLETED)) {
            return false;
        }
        // The gateway refuses a run's next call, and the reply that crossed the line may be its answer.
        if (runs.stream()
                .anyMatch(run ->
                        run.status() == AgentRunStatus.RUNNING && run.tokens().total() > 0)) {
            return true;
        }
        mover.step(
                experiment,
                locked -> spending.spent(locked).ifPresent(still -> {
                    jobs.stopAllFor(locked.id());
                    mover.move(locked, Move.blockInPlace(Spending.blocker(locked, still), locked));
                }));
        return true;
    }

    /** When Sagan's own failure blocks an experiment, its jobs go on. */
    void stopJobsIfSpent(Experiment blocked) {
        mover.step(blocked, locked -> spending.spent(locked).ifPresent(budget -> jobs.stopAllFor(locked.id())));
    }

    private List<AgentRun> runsOfStage(Experiment experiment) {
        return reviews.open(experiment.id())
                .map(review -> review.seats().stream().map(Seat::run))
                .orElseGet(() -> agents.current(experiment).stream())
                .toList();
    }

    private boolean isFree(Experiment experiment) {
        return switch (experiment.status()) {
            case QUEUED, RUNNING -> running.hasRunEverything(experiment);
            case INTERPRETING -> experiment.progress().route() == Route.LIGHT;
            default -> Spending.FREE.contains(experiment.status());
        };
    }
}

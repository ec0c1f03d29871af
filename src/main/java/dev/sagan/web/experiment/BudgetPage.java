package dev.sagan.web.experiment;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.spend.Budget;

public record BudgetPage(Experiment experiment, Budget budget, String limit) {
    public boolean isStopped() {
        return experiment.status() == Status.BLOCKED && budget.isSpent();
    }
}

package dev.sagan.workflow;

import dev.sagan.experiments.Status;
import dev.sagan.platform.Amounts;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.tasks.Tasks;
import dev.sagan.spend.Budget;
import dev.sagan.spend.Budgets;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.Marker;
import java.math.BigDecimal;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The owner's say on how much more may be spent. The caller has checked that it is the owner who speaks. */
@Service
public class BudgetChanges {
    private final Mover mover;
    private final Budgets budgets;
    private final Spending spending;
    private final Controls controls;
    private final Tasks tasks;

    BudgetChanges(Mover mover, Budgets budgets, Spending spending, Controls controls, Tasks tasks) {
        this.mover = mover;
        this.budgets = budgets;
        this.spending = spending;
        this.controls = controls;
        this.tasks = tasks;
    }

    /** Null lifts the limit. An experiment that was blocked with its budget spent goes on. */
    public Budget setLimit(UUID id, @Nullable BigDecimal maxUsd, Actor actor) {
        if (maxUsd != null && (maxUsd.signum() == 0 || !Amounts.isSane(maxUsd))) {
            throw Refusal.invalid(
                    "A limit is a number of dollars above 0. To spend nothing more, pause the experiment.");
        }
        return mover.locked(id, locked -> {
            boolean stopped =
                    locked.status() == Status.BLOCKED && spending.spent(locked).isPresent();
            Budget budget = budgets.setLimit(Entity.experiment(id), maxUsd);
            if (stopped && budget.isSpent()) {
                throw Refusal.invalid(Amounts.dollars(budget.spentUsd())
                        + " is spent already. The limit counts that too, so give a higher one.");
            }
            mover.mark(
                    locked,
                    Marker.BUDGET,
                    actor,
                    (maxUsd == null ? "The limit is lifted: " : "The limit is changed: ") + budget.standing() + ".");
            if (stopped) {
                controls.retry(id, actor);
            } else if (locked.isBeingWorkedOn()) {
                tasks.enqueue(new Advance(id));
            }
            return budget;
        });
    }
}

package dev.sagan.web.experiment;

import dev.sagan.experiments.Experiment;
import dev.sagan.spend.Budgets;
import dev.sagan.spend.Ledger;
import dev.sagan.timeline.Entity;
import org.springframework.stereotype.Component;

@Component
class SpendPanels {
    private final Ledger ledger;
    private final Budgets budgets;

    SpendPanels(Ledger ledger, Budgets budgets) {
        this.ledger = ledger;
        this.budgets = budgets;
    }

    SpendPanel of(Experiment experiment) {
        Entity scope = Entity.experiment(experiment.id());
        return new SpendPanel(ledger.totals(scope), budgets.inForce(scope).orElse(null));
    }
}

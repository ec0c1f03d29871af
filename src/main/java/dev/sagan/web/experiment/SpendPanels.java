package dev.sagan.web.experiment;

import dev.sagan.experiments.Experiment;
import dev.sagan.inbox.MachineBoard;
import dev.sagan.spend.Budgets;
import dev.sagan.spend.Ledger;
import dev.sagan.timeline.Entity;
import org.springframework.stereotype.Component;

@Component
class SpendPanels {
    private final Ledger ledger;
    private final Budgets budgets;
    private final MachineBoard board;

    SpendPanels(Ledger ledger, Budgets budgets, MachineBoard board) {
        this.ledger = ledger;
        this.budgets = budgets;
        this.board = board;
    }

    SpendPanel of(Experiment experiment) {
        Entity scope = Entity.experiment(experiment.id());
        return new SpendPanel(
                ledger.totals(scope),
                budgets.inForce(scope).orElse(null),
                board.ofExperiment(experiment.id()).stream()
                        .filter(machine ->
                                machine.rental().used() || machine.rental().endedAt() == null)
                        .toList());
    }
}

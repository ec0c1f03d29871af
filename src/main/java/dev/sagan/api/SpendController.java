package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Caller;
import dev.sagan.experiments.Experiments;
import dev.sagan.platform.Refusal;
import dev.sagan.spend.Budgets;
import dev.sagan.spend.Ledger;
import dev.sagan.spend.ModelPrice;
import dev.sagan.spend.ModelPrices;
import dev.sagan.timeline.Entity;
import dev.sagan.workflow.BudgetChanges;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api")
@Tag(name = "Spending")
class SpendController {
    private final Experiments experiments;
    private final Ledger ledger;
    private final Budgets budgets;
    private final BudgetChanges changes;
    private final ModelPrices prices;

    SpendController(
            Experiments experiments, Ledger ledger, Budgets budgets, BudgetChanges changes, ModelPrices prices) {
        this.experiments = experiments;
        this.ledger = ledger;
        this.budgets = budgets;
        this.changes = changes;
        this.prices = prices;
    }

    @GetMapping("/experiments/{id}/spend")
    @Operation(summary = "What an experiment has cost, and its budget in force")
    SpendJson.SpendView readSpend(@PathVariable UUID id) {
        Entity scope = Entity.experiment(experiments.get(id).id());
        return SpendJson.SpendView.of(
                ledger.totals(scope), budgets.inForce(scope).orElse(null));
    }

    @PutMapping("/experiments/{id}/budget")
    @Operation(
            summary =
                    "Change the limit of the budget in force, and go on if it had stopped the work. It needs the approve scope")
    SpendJson.SpendView setLimit(
            @AuthenticationPrincipal Caller caller, @PathVariable UUID id, @RequestBody SpendJson.LimitChange change) {
        caller.requireApproveScope();
        if (change.maxUsd() == null) {
            throw Refusal.invalid("Send maxUsd: a number of dollars, or null for no limit.");
        }
        changes.setLimit(id, change.maxUsd().value(), Callers.actor(caller));
        return readSpend(id);
    }

    @GetMapping("/model-prices")
    @Operation(summary = "List the prices that agents' tokens are counted at")
    SpendJson.PriceList listPrices() {
        return new SpendJson.PriceList(prices.all());
    }

    // Model names hold slashes, so they are not part of the path.
    @PutMapping("/model-prices")
    @Operation(summary = "Set a model's price. It needs the approve scope")
    SpendJson.PriceList setPrice(@AuthenticationPrincipal Caller caller, @Valid @RequestBody SpendJson.NewPrice price) {
        caller.requireApproveScope();
        prices.set(new ModelPrice(
                price.model(),
                price.inputUsd(),
                requireNonNullElse(price.cachedInputUsd(), price.inputUsd()),
                price.outputUsd(),
                false));
        return listPrices();
    }

    @DeleteMapping("/model-prices")
    @Operation(summary = "Remove a price that the owner set. It needs the approve scope")
    SpendJson.PriceList removePrice(@AuthenticationPrincipal Caller caller, @RequestParam String model) {
        caller.requireApproveScope();
        prices.remove(model);
        return listPrices();
    }
}

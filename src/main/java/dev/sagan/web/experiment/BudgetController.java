package dev.sagan.web.experiment;

import dev.sagan.access.Caller;
import dev.sagan.experiments.Experiments;
import dev.sagan.platform.Amounts;
import dev.sagan.platform.Refusal;
import dev.sagan.spend.Budget;
import dev.sagan.spend.Budgets;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.web.page.Pages;
import dev.sagan.workflow.BudgetChanges;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/e/experiment/{id}/budget")
class BudgetController {
    private static final String TEMPLATE = "experiment/budget";

    private final Pages pages;
    private final Experiments experiments;
    private final Budgets budgets;
    private final BudgetChanges changes;

    BudgetController(Pages pages, Experiments experiments, Budgets budgets, BudgetChanges changes) {
        this.pages = pages;
        this.experiments = experiments;
        this.budgets = budgets;
        this.changes = changes;
    }

    @GetMapping
    ModelAndView form(@PathVariable UUID id) {
        Budget budget = budgetOf(id);
        return pages.show(TEMPLATE, new BudgetPage(experiments.get(id), budget, Amounts.typed(budget.maxUsd())));
    }

    @PostMapping
    ModelAndView save(@PathVariable UUID id, @RequestParam String limit, @AuthenticationPrincipal Caller caller) {
        caller.requireApproveScope();
        try {
            changes.setLimit(id, Amounts.parse("The limit", limit), Actor.user(caller.userId()));
            return Pages.redirect(experiments.get(id).href());
        } catch (Refusal refusal) {
            return pages.refuse(TEMPLATE, new BudgetPage(experiments.get(id), budgetOf(id), limit), refusal);
        }
    }

    private Budget budgetOf(UUID id) {
        return budgets.inForce(Entity.experiment(id))
                .orElseThrow(() -> Refusal.notFound("This experiment has no budget yet."));
    }
}

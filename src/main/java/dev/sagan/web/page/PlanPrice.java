package dev.sagan.web.page;

import dev.sagan.experiments.Route;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.platform.Amounts;
import java.math.BigDecimal;

/** What approving a plan may cost. Only its jobs can be estimated, so a plan that agents carry out says that they come on top. */
public record PlanPrice(SealedPlan plan) {
    public String estimate() {
        return Amounts.dollars(plan.cost().estimateUsd());
    }

    public boolean paysAgents() {
        return plan.route() == Route.AGENT;
    }

    public boolean isUnlimited() {
        return paysAgents() && plan.budget().maxUsd() == null;
    }

    /** "$12.00 at worst". */
    public String ceiling() {
        if (!paysAgents()) {
            return Amounts.dollars(plan.cost().worstCaseUsd()) + " at worst";
        }
        BigDecimal maxUsd = plan.budget().maxUsd();
        return "plus agents, " + (maxUsd == null ? "no limit" : "up to " + Amounts.dollars(maxUsd) + " in all");
    }
}

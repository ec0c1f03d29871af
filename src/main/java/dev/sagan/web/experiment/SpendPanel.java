package dev.sagan.web.experiment;

import dev.sagan.inbox.MachineLine;
import dev.sagan.spend.Budget;
import dev.sagan.spend.Source;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an experiment has cost, and its budget in force. */
public record SpendPanel(
        Map<Source, BigDecimal> totals, @Nullable Budget budget, List<MachineLine> machines) {
    public BigDecimal total() {
        return totals.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    public boolean isWorthShowing() {
        return !totals.isEmpty() || (budget != null && budget.maxUsd() != null);
    }

    public boolean isSpent() {
        return budget != null && budget.isSpent();
    }

    public static String label(Source source) {
        return switch (source) {
            case AGENT -> "Agents, at list prices";
            case MACHINE -> "Machines and disks";
            case JOB_API -> "API calls that jobs reported";
        };
    }
}

package dev.sagan.api;

import dev.sagan.api.http.Clearable;
import dev.sagan.spend.Budget;
import dev.sagan.spend.ModelPrice;
import dev.sagan.spend.Source;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the routes for spending take and send. */
public final class SpendJson {
    private SpendJson() {}

    public record SpendView(
            BigDecimal totalUsd,
            BigDecimal agentUsd,
            BigDecimal jobApiUsd,
            BigDecimal machineUsd,
            @Nullable BudgetView budget) {
        static SpendView of(Map<Source, BigDecimal> totals, @Nullable Budget budget) {
            return new SpendView(
                    totals.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add),
                    totals.getOrDefault(Source.AGENT, BigDecimal.ZERO),
                    totals.getOrDefault(Source.JOB_API, BigDecimal.ZERO),
                    totals.getOrDefault(Source.MACHINE, BigDecimal.ZERO),
                    budget == null
                            ? null
                            : new BudgetView(budget.phase(), budget.warnUsd(), budget.maxUsd(), budget.spentUsd()));
        }
    }

    public record BudgetView(
            Budget.Phase phase,
            @Nullable BigDecimal warnUsd,
            @Nullable BigDecimal maxUsd,
            BigDecimal spentUsd) {}

    public record LimitChange(@Nullable Clearable<BigDecimal> maxUsd) {}

    public record PriceList(List<ModelPrice> prices) {}

    /** In dollars for a million tokens. Cached input costs as much as other input unless it is given. */
    public record NewPrice(
            @NotBlank String model,
            @NotNull BigDecimal inputUsd,
            @Nullable BigDecimal cachedInputUsd,
            @NotNull BigDecimal outputUsd) {}
}

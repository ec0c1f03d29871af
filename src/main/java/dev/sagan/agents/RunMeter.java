package dev.sagan.agents;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.program.ModelApi;
import dev.sagan.platform.Amounts;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import dev.sagan.spend.Budgets;
import dev.sagan.spend.Ledger;
import dev.sagan.spend.ModelPrice;
import dev.sagan.spend.ModelPrices;
import dev.sagan.spend.Source;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Counts and prices what a run's model calls use, and says when it may make no more. */
@Component
class RunMeter {
    private final RunStore store;
    private final ModelPrices prices;
    private final Ledger ledger;
    private final Budgets budgets;

    RunMeter(RunStore store, ModelPrices prices, Ledger ledger, Budgets budgets) {
        this.store = store;
        this.prices = prices;
        this.ledger = ledger;
        this.budgets = budgets;
    }

    /** Which limit the run has reached, in words for the owner. */
    Optional<String> limitReached(AgentRunsRecord row) {
        AgentRun run = AgentRun.of(row);
        if (run.tokens().total() >= row.getTokenLimit()) {
            return stopped(
                    run,
                    String.format(
                            Locale.ROOT,
                            "%,d tokens, and its limit is %,d",
                            run.tokens().total(),
                            row.getTokenLimit()),
                    "maxTokens");
        }
        if (row.getUsdLimit() != null && run.costUsd() != null && run.costUsd().compareTo(row.getUsdLimit()) >= 0) {
            return stopped(
                    run,
                    Amounts.dollars(run.costUsd()) + ", and its limit is " + Amounts.dollars(row.getUsdLimit()),
                    "maxUsd");
        }
        if (row.getUsdAllowance() != null
                && requireNonNullElse(run.costUsd(), BigDecimal.ZERO).compareTo(row.getUsdAllowance()) >= 0) {
            return Optional.of(
                    run.role() == Role.RESPONDER
                            ? "The guest's allowance is used up, so the answer was stopped. Raise it in Settings."
                            : "It reached its spending cap, and was stopped. Raise that in Settings.");
        }
        return budgets.inForce(run.scope())
                .filter(budget -> !run.aside() && budget.isSpent())
                .map(budget -> "The " + run.persona().words() + " was stopped, with " + budget.standing()
                        + ". Raise the experiment's limit to go on.");
    }

    private static Optional<String> stopped(AgentRun run, String used, String key) {
        return Optional.of(
                "The " + run.persona().words() + " used " + used + ", so it was stopped. Retry, or first raise " + key
                        + " in " + run.persona().file() + ".");
    }

    /** For the events of one reply. */
    Consumer<JsonNode> ofReply(UUID runId, ModelApi api) {
        return new Reply(runId, api);
    }

    private final class Reply implements Consumer<JsonNode> {
        private final UUID runId;
        private final ModelApi api;
        private String model = "";
        private Tokens counted = Tokens.NONE;

        Reply(UUID runId, ModelApi api) {
            this.runId = runId;
            this.api = api;
        }

        @Override
        public void accept(JsonNode event) {
            model = api.model(event).orElse(model);
            Tokens more = api.usage(event).beyond(counted);
            if (more.total() > 0) {
                store.update(runId, row -> add(row, more));
                counted = counted.plus(more);
            }
        }

        private void add(AgentRunsRecord locked, Tokens more) {
            AgentRun run = AgentRun.of(locked);
            Optional<ModelPrice> listed = prices.of(model);
            BigDecimal usd = more.at(listed.orElse(ModelPrices.ASSUMED));
            Tokens sum = run.tokens().plus(more);
            locked.setInputTokens(sum.input())
                    .setCacheWriteTokens(sum.cacheWrite())
                    .setCachedInputTokens(sum.cachedInput())
                    .setOutputTokens(sum.output())
                    .setCostUsd(usd.add(requireNonNullElse(run.costUsd(), BigDecimal.ZERO)));
            if (listed.isEmpty() && run.costUsd() == null) {
                store.log(
                        runId,
                        "Sagan has no price for the model \"" + Texts.cut(model, 100)
                                + "\", so it counts a high one. Set the real one in Settings.");
            }
            if (run.aside()) {
                ledger.chargeOutsideBudget(Source.AGENT, runId, run.scope(), usd);
            } else {
                ledger.charge(Source.AGENT, runId, run.scope(), usd);
            }
        }
    }
}

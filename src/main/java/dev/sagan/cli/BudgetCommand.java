package dev.sagan.cli;

import dev.sagan.api.SpendJson;
import dev.sagan.platform.Amounts;
import dev.sagan.platform.Json;
import dev.sagan.spend.Budget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "budget", description = "Show what an experiment has cost, or change its limit.")
final class BudgetCommand extends Subcommand {
    @Mixin
    ExperimentArgument target;

    @Option(
            names = "--max-usd",
            paramLabel = "USD",
            description =
                    "The new limit, counting what is spent; none lifts it. Work that the old one stopped goes on.")
    @Nullable
    String maxUsd;

    @Override
    void run() throws IOException, InterruptedException {
        String path = target.path(api());
        SpendJson.SpendView spend = maxUsd == null
                ? api().get(path + "/spend", SpendJson.SpendView.class)
                : api().call(
                                "PUT",
                                path + "/budget",
                                Json.object()
                                        .put(
                                                "maxUsd",
                                                maxUsd.equals("none") ? null : Amounts.require("--max-usd", maxUsd)),
                                SpendJson.SpendView.class);
        List<List<String>> rows = new ArrayList<>(List.of(
                List.of("Agents", Amounts.dollars(spend.agentUsd())),
                List.of("Jobs' API calls", Amounts.dollars(spend.jobApiUsd())),
                List.of("In all", Amounts.dollars(spend.totalUsd()))));
        SpendJson.BudgetView budget = spend.budget();
        if (budget != null) {
            rows.add(List.of(
                    budget.phase() == Budget.Phase.PLANNING ? "Planning" : "Since approval",
                    Amounts.dollars(budget.spentUsd())
                            + (budget.maxUsd() == null
                                    ? ", with no limit"
                                    : " of " + Amounts.dollars(budget.maxUsd()))));
        }
        output().result(spend, Output.table(rows));
    }
}

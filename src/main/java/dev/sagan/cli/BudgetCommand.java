package dev.sagan.cli;

import dev.sagan.api.ExperimentJson;
import dev.sagan.api.SpendJson;
import dev.sagan.platform.Amounts;
import dev.sagan.platform.Json;
import dev.sagan.spend.Budget;
import java.io.IOException;
import java.math.BigDecimal;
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

    static boolean isSpent(SpendJson.SpendView spend) {
        SpendJson.BudgetView budget = spend.budget();
        return budget != null
                && budget.maxUsd() != null
                && budget.spentUsd().signum() > 0
                && budget.spentUsd().compareTo(budget.maxUsd()) >= 0;
    }

    @Override
    void run() throws IOException, InterruptedException {
        ExperimentJson.ExperimentView before = target.fetch(api()).experiment();
        String path = ExperimentArgument.path(before);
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
                List.of("Machines", Amounts.dollars(spend.machineUsd())),
                List.of("In all", Amounts.dollars(spend.totalUsd()))));
        SpendJson.BudgetView budget = spend.budget();
        if (budget != null) {
            rows.add(
                    List.of(budget.phase() == Budget.Phase.PLANNING ? "Planning" : "Since approval", standing(budget)));
        }
        List<String> lines = new ArrayList<>(Output.table(rows));
        if (!before.working() && target.fetch(api()).experiment().working()) {
            lines.add("#" + before.number() + " goes on"
                    + (server().isOwn() ? " once a server runs: " + server().serveCommand() : "."));
        }
        output().result(spend, lines);
    }

    private static String standing(SpendJson.BudgetView budget) {
        BigDecimal warnUsd = budget.warnUsd();
        return Amounts.dollars(budget.spentUsd())
                + (budget.maxUsd() == null ? ", with no limit" : " of " + Amounts.dollars(budget.maxUsd()))
                + (warnUsd != null && budget.spentUsd().compareTo(warnUsd) > 0
                        ? ", past the warning at " + Amounts.dollars(warnUsd)
                        : "");
    }
}

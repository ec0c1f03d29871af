package dev.sagan.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.api.ExperimentJson.ExperimentView;
import dev.sagan.api.ExperimentJson.SealView;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.MachineTerms;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.experiments.SealedPlan.SealedJob;
import dev.sagan.plans.Plans;
import dev.sagan.platform.Amounts;
import dev.sagan.platform.Texts;
import dev.sagan.results.PredictionText;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the owner reads before approving: all that would run, as the server sealed it. */
final class ApprovalCard {
    private static final int MOST_LISTED = 10;

    private ApprovalCard() {}

    static List<String> of(ExperimentView experiment, SealView seal) {
        SealedPlan plan = seal.plan();
        List<List<String>> rows = new ArrayList<>();
        add(
                rows,
                "Commit",
                List.of(Texts.shortHash(plan.baseCommit())
                        + (plan.route() == Route.AGENT
                                ? ", on which an agent will "
                                        + (plan.workKind() == Details.Kind.SURVEY
                                                ? "carry out the survey"
                                                : "write the code")
                                        + ", in a sandbox"
                                : plan.runsAgentsCode()
                                        ? ", an agent's code, run in a sandbox"
                                        : ", run as your own code, in no sandbox")));
        add(
                rows,
                "Repeats",
                lines(
                        plan.repeats() == null
                                ? null
                                : "#" + plan.repeats().experiment() + ", on its commit and inputs"));
        add(rows, "May read", plan.readOnlyFolders());
        add(rows, "May reach", plan.allowedHosts());
        add(rows, "Setup", lines(plan.setupCommand()));
        add(rows, "Check", lines(plan.checkCommand()));
        add(rows, Texts.count(plan.jobs().size(), "job"), jobs(plan));
        add(rows, "Plan", lines(plan.launchesJobs() ? null : experiment.planMd()));
        add(rows, "Inputs", List.copyOf(plan.inputs().keySet()));
        add(rows, "Predictions", predictions(requireNonNullElse(experiment.planMd(), "")));
        add(
                rows,
                "Cost",
                List.of("about $" + plan.cost().estimateUsd() + ", at worst $"
                        + plan.cost().worstCaseUsd() + (plan.route() == Route.AGENT ? ", plus agents" : "")));
        BigDecimal maxUsd = plan.budget().maxUsd();
        add(
                rows,
                "Budget",
                maxUsd == null ? List.of() : List.of("stopped at " + Amounts.dollars(maxUsd) + ", agents included"));
        add(rows, "Seal", List.of(Texts.shortHash(seal.hash()) + " (plan v" + seal.planVersion() + ")"));

        List<String> card = new ArrayList<>(List.of("#" + experiment.number() + " " + experiment.title()));
        card.addAll(Output.table(rows));
        if (!seal.uncommittedChanges().isEmpty()) {
            card.add("Warning: " + Texts.count(seal.uncommittedChanges().size(), "uncommitted change")
                    + " will not run: " + abridged(seal.uncommittedChanges()));
        }
        if (plan.route() == Route.AGENT && maxUsd == null) {
            card.add("Warning: nothing limits what agents spend in all. Once approved, set a limit: sagan budget "
                    + experiment.number() + " --max-usd USD");
        }
        new MachineTerms(plan).cautions().forEach(caution -> card.add("Warning: " + caution));
        if (seal.stale()) {
            card.add("Warning: the idea has changed since this plan was written for it.");
        }
        if (seal.followsARun()) {
            card.add("Warning: every job runs again, as results under different approvals are never pooled.");
        }
        seal.cautions().forEach(caution -> card.add("Critics: " + caution));
        return card;
    }

    private static List<String> jobs(SealedPlan plan) {
        List<String> lines = new ArrayList<>();
        plan.jobGroups().forEach(group -> {
            SealedJob first = group.first();
            lines.add(first.name() + (group.count() == 1 ? "" : " x " + group.count()) + " on " + first.backend()
                    + (first.needs().isEmpty() ? "" : ", after " + String.join(", ", first.needs()))
                    + ", stopped after " + Texts.duration(Duration.ofSeconds(first.deadlineSeconds())));
            plan.gateOf(first.name()).ifPresent(gate -> lines.add("  " + gate.terms()));
            MachineTerms.of(first).forEach(line -> lines.add("  " + line));
            group.values().forEach((variable, values) -> lines.add("  " + variable + ": " + String.join(", ", values)));
            first.env().forEach((variable, value) -> lines.add("  " + variable + ": " + value));
            lines(first.command()).forEach(line -> lines.add("  $ " + line));
            if (!first.outputs().isEmpty()) {
                lines.add("  keeps only " + String.join(", ", first.outputs()));
            }
        });
        return lines;
    }

    private static List<String> predictions(String planText) {
        List<String> lines = Plans.predictions(planText).predictions().stream()
                .map(prediction -> prediction.id() + ": " + PredictionText.quantity(prediction) + ", is "
                        + prediction.expect().describe() + " (" + PredictionText.unit(prediction) + "; "
                        + PredictionText.judgedBy(prediction) + ")")
                .toList();
        return lines.isEmpty() ? List.of("none") : lines;
    }

    private static void add(List<List<String>> rows, String label, List<String> lines) {
        IntStream.range(0, lines.size())
                .forEach(line -> rows.add(List.of("", line == 0 ? label : "", lines.get(line))));
    }

    private static List<String> lines(@Nullable String text) {
        return text == null ? List.of() : text.lines().toList();
    }

    private static String abridged(List<String> items) {
        String listed = items.stream().limit(MOST_LISTED).collect(joining(", "));
        return items.size() <= MOST_LISTED ? listed : listed + " and " + (items.size() - MOST_LISTED) + " more";
    }
}

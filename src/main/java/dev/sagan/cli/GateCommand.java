package dev.sagan.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.api.ExperimentJson.ExperimentView;
import dev.sagan.api.ExperimentJson.Moved;
import dev.sagan.api.GateJson.GateAnswer;
import dev.sagan.api.GateJson.GateList;
import dev.sagan.api.GateJson.GateView;
import dev.sagan.experiments.SealedGate;
import dev.sagan.plans.Plans;
import dev.sagan.plans.Prediction;
import dev.sagan.platform.Refusal;
import dev.sagan.results.GateDecision;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "gate", description = "Show an experiment's gates, or answer the one that waits for you.")
final class GateCommand extends WorkCommand {
    @Mixin
    ExperimentArgument target;

    @Option(names = "--go", description = "Let the job go ahead.")
    boolean go;

    @Option(names = "--skip", description = "Skip the job, and those that need it.")
    boolean skip;

    @Option(names = "--job", paramLabel = "JOB", description = "Which job, if several wait.")
    @Nullable
    String job;

    @Option(names = "--note", paramLabel = "TEXT", description = "Why, for the timeline and the result.")
    @Nullable
    String note;

    @Mixin
    Following following;

    @Override
    void run() throws IOException, InterruptedException {
        if (go && skip) {
            throw wrongUsage("Give --go or --skip, not both");
        }
        ExperimentView experiment = target.fetch(api()).experiment();
        GateList list = api().get(ExperimentArgument.path(experiment) + "/gates", GateList.class);
        if (!go && !skip) {
            output().result(list, lines(experiment, list));
            return;
        }
        String path = "/api/runs/" + list.runId() + "/gates/" + ApiClient.encode(chosen(list));
        Moved moved = api().post(path, new GateAnswer(go, note), Moved.class);
        report(followIf(following.isWanted(server()), moved.experiment()));
    }

    private String chosen(GateList list) {
        List<String> waiting = list.gates().stream()
                .filter(view -> view.state() == GateDecision.State.ASKED)
                .map(view -> view.gate().job())
                .toList();
        if (waiting.isEmpty()) {
            throw Refusal.conflict("gate_not_waiting", "No job of #" + target.number + " waits for your word.");
        }
        if (job == null ? waiting.size() > 1 : !waiting.contains(job)) {
            throw wrongUsage("Give --job one of those that wait: " + String.join(", ", waiting));
        }
        return requireNonNullElse(job, waiting.getFirst());
    }

    private static List<String> lines(ExperimentView experiment, GateList list) {
        if (list.gates().isEmpty()) {
            return List.of("No job of #" + experiment.number() + " has a `when`.");
        }
        List<Prediction> predictions =
                Plans.predictions(requireNonNullElse(experiment.planMd(), "")).predictions();
        List<String> lines = new ArrayList<>();
        for (GateView view : list.gates()) {
            SealedGate gate = view.gate();
            lines.add(gate.job() + ": "
                    + switch (view.state()) {
                        case null -> gate.terms();
                        case ASKED -> "waits for you. " + gate.stake();
                        case OPENED -> "went ahead, as " + view.reason() + ".";
                        case SKIPPED -> "skipped, as " + view.reason() + ".";
                    });
            VerdictLines.of(view.verdicts(), predictions).forEach(line -> lines.add("  " + line));
            if (view.state() == GateDecision.State.ASKED) {
                lines.add("  Decide: sagan gate " + experiment.number() + " --job " + gate.job() + " --go (or --skip)");
            }
        }
        return lines;
    }
}

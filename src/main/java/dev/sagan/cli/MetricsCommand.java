package dev.sagan.cli;

import static java.util.stream.Collectors.joining;

import dev.sagan.api.ExperimentJson.ExperimentDetail;
import dev.sagan.api.MetricJson.CurveList;
import dev.sagan.api.MetricJson.MetricRunList;
import dev.sagan.api.MetricJson.OneMetricRun;
import dev.sagan.platform.Texts;
import dev.sagan.tracking.Curve;
import dev.sagan.tracking.MetricRun;
import dev.sagan.tracking.RunComparison;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "metrics",
        description = "List runs with their differing params and latest values, or print one metric's points.")
final class MetricsCommand extends Subcommand {
    private static final String RUNS = "/api/metric-runs";

    @Parameters(
            arity = "0..1",
            paramLabel = "N",
            converter = NumberConverter.class,
            description = "Only this experiment's runs.")
    @Nullable
    Integer number;

    @Option(names = "--run", paramLabel = "ID", description = "Only this run. Repeat it to compare several.")
    List<String> ids = new ArrayList<>();

    @Option(
            names = "--filter",
            paramLabel = "FILTER",
            description = "As in MLflow: \"metrics.loss < 0.5 and params.lr = '0.1'\".")
    String filter = "";

    @Option(
            names = "--limit",
            paramLabel = "COUNT",
            description = "How many of the newest runs. Default: ${DEFAULT-VALUE}.")
    int limit = 50;

    @Option(names = "--key", paramLabel = "KEY", description = "Print this metric's points.")
    @Nullable
    String key;

    @Option(
            names = "--points",
            paramLabel = "COUNT",
            description = "Thin each series to so many, keeping its spikes. Default: ${DEFAULT-VALUE}.")
    int points = 200;

    @Override
    void run() throws IOException, InterruptedException {
        List<MetricRun> runs = find();
        if (runs.isEmpty()) {
            output().result(key == null ? new MetricRunList(runs) : new CurveList(key, List.of()), List.of());
            output().progress("No run was found. A job has one once it logs to MLflow or to $SAGAN_METRICS_FILE.");
        } else if (key == null) {
            RunComparison comparison = new RunComparison(runs);
            output().result(
                            new MetricRunList(runs),
                            runs.stream()
                                    .flatMap(run -> describe(run, comparison))
                                    .toList());
        } else {
            printPoints(runs, key);
        }
    }

    private List<MetricRun> find() throws IOException, InterruptedException {
        if (ids.isEmpty()) {
            String of = number == null
                    ? ""
                    : "&experimentId="
                            + api().get(ExperimentArgument.EXPERIMENTS + "/by-number/" + number, ExperimentDetail.class)
                                    .experiment()
                                    .id();
            return api().get(RUNS + "?limit=" + limit + "&filter=" + ApiClient.encode(filter) + of, MetricRunList.class)
                    .runs();
        }
        if (number != null || !filter.isEmpty()) {
            throw wrongUsage("Give --run without N or --filter");
        }
        List<MetricRun> runs = new ArrayList<>();
        for (String id : ids) {
            runs.add(api().get(RUNS + "/" + MetricRun.parseId(id), OneMetricRun.class)
                    .run());
        }
        return runs;
    }

    private static Stream<String> describe(MetricRun run, RunComparison comparison) {
        List<List<String>> rows = new ArrayList<>();
        (comparison.runs().size() == 1 ? run.params() : comparison.distinctionsOf(run))
                .forEach((name, value) -> rows.add(List.of("", name, "= " + Texts.cut(value, 60))));
        run.metrics().forEach((name, latest) -> rows.add(List.of("", name, latest.text(), "at step " + latest.step())));
        List<String> lines =
                new ArrayList<>(List.of(run.name() + "  " + run.status().code() + "  " + run.id()));
        lines.addAll(Output.table(rows));
        if (run.badLines() > 0) {
            lines.add("  Its metrics file has " + Texts.count(run.badLines(), "bad line") + ".");
        }
        run.problems().forEach(problem -> lines.add("  " + problem));
        return lines.stream();
    }

    private void printPoints(List<MetricRun> runs, String wanted) throws IOException, InterruptedException {
        String which = runs.stream().map(run -> run.id().toString()).collect(joining(","));
        CurveList list = api().get(
                        RUNS + "/curves?run=" + which + "&key=" + ApiClient.encode(wanted) + "&points=" + points,
                        CurveList.class);
        List<List<String>> rows = new ArrayList<>();
        for (Curve curve : list.curves()) {
            for (int index = 0; index < curve.steps().size(); index++) {
                rows.add(List.of(
                        curve.name(),
                        String.valueOf(curve.steps().get(index)),
                        String.valueOf(curve.values().get(index))));
            }
            if (curve.thinned()) {
                output().progress(curve.name() + " has " + curve.total() + " points, thinned to "
                        + curve.steps().size() + ".");
            }
        }
        output().result(list, Output.table(rows));
    }
}

package dev.sagan.mcp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.sagan.experiments.Experiments;
import dev.sagan.platform.Texts;
import dev.sagan.tracking.Curve;
import dev.sagan.tracking.MetricRun;
import dev.sagan.tracking.MetricRuns;
import dev.sagan.tracking.RunComparison;
import dev.sagan.tracking.RunQuery;
import dev.sagan.tracking.SeriesReader;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads what training code has logged. */
@Component
class MetricTools implements Tool.Source {
    private static final int USUAL_RUNS = 10;
    private static final int USUAL_POINTS = 50;
    private static final int MOST_ENTRIES = 40;
    private static final int LONGEST_VALUE = 200;

    record Wanted(
            @JsonPropertyDescription("The experiment's number: 12 for #12. If left out, runs from anywhere.") @Nullable
            Integer number,

            @JsonPropertyDescription("In MLflow's syntax: metrics.loss < 0.5 and params.lr = '0.1'") @Nullable
            String filter,

            @JsonPropertyDescription("How many of the newest runs; 10 if left out.")
            @Min(1)
            @Max(MetricRuns.MOST_COMPARED)
            @Nullable
            Integer limit,

            @JsonPropertyDescription("A metric whose points to add.") @Nullable
            String key,

            @JsonPropertyDescription("At most so many points a run, with spikes and NaN kept; 50 if left out.")
            @Min(Curve.FEWEST_POINTS)
            @Max(1000)
            @Nullable
            Integer points) {}

    /** {@code leftOut} counts the params and metrics that did not fit. */
    record Line(
            UUID id,
            String name,
            String status,
            String url,
            Map<String, String> params,
            Map<String, MetricRun.LatestValue> latest,
            int leftOut,
            long badLines,
            List<String> problems) {}

    record Logged(List<Line> runs, @Nullable List<Curve> curves) {}

    private final Experiments experiments;
    private final MetricRuns runs;
    private final SeriesReader series;

    MetricTools(Experiments experiments, MetricRuns runs, SeriesReader series) {
        this.experiments = experiments;
        this.runs = runs;
        this.series = series;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(new Tool<>("read_metrics", Tool.Effect.READS, Wanted.class, this::read, """
                Read what training runs have logged so far: each run's latest values, the params in which the runs differ, and with \
                key, that metric's curve. These are for watching a run. They are not evidence: verdicts come from declared outputs."""));
    }

    private Logged read(Call call, Wanted wanted) {
        List<MetricRun> found = runs.list(
                wanted.number() == null
                        ? null
                        : experiments.byNumber(wanted.number()).id(),
                RunQuery.newest(
                        requireNonNullElse(wanted.filter(), ""), requireNonNullElse(wanted.limit(), USUAL_RUNS), 0));
        RunComparison comparison = new RunComparison(found);
        return new Logged(
                found.stream().map(run -> line(call, run, comparison)).toList(),
                wanted.key() == null
                        ? null
                        : series.curves(
                                found,
                                wanted.key(),
                                Curve.Window.of(null, null, requireNonNullElse(wanted.points(), USUAL_POINTS))));
    }

    private static Line line(Call call, MetricRun run, RunComparison comparison) {
        Map<String, String> all = comparison.runs().size() == 1 ? run.params() : comparison.distinctionsOf(run);
        Map<String, String> params = first(all);
        params.replaceAll((key, value) -> Texts.cut(value, LONGEST_VALUE));
        Map<String, MetricRun.LatestValue> latest = first(run.metrics());
        int leftOut = all.size() - params.size() + run.metrics().size() - latest.size();
        return new Line(
                run.id(),
                run.name(),
                run.status().code(),
                call.link(run.href()),
                params,
                latest,
                leftOut,
                run.badLines(),
                run.problems());
    }

    private static <T> Map<String, T> first(Map<String, T> all) {
        Map<String, T> kept = new TreeMap<>();
        all.entrySet().stream().limit(MOST_ENTRIES).forEach(entry -> kept.put(entry.getKey(), entry.getValue()));
        return kept;
    }
}

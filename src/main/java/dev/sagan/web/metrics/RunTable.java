package dev.sagan.web.metrics;

import dev.sagan.experiments.Experiment;
import dev.sagan.platform.Texts;
import dev.sagan.tracking.MetricRun;
import dev.sagan.tracking.RunComparison;
import dev.sagan.web.page.Formats;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.State;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs, each with what sets it apart and the latest values of a few metrics. */
public record RunTable(List<Row> rows, List<String> keys) {
    private static final int MOST_KEYS = 3;
    private static final int LONGEST_DISTINCTIONS = 100;

    /** {@code experiment} is left out where the page already says it. */
    public record Row(MetricRun run, @Nullable Experiment experiment, String distinctions) {
        public State state() {
            String word = Formats.words(run.status().code());
            return run.deleted()
                    ? State.plain(Icon.STOP, "Deleted")
                    : switch (run.status()) {
                        case SCHEDULED -> State.plain(Icon.ABSENT, word);
                        case RUNNING -> State.plain(Icon.RUN, word);
                        case FINISHED -> State.plain(Icon.OK, word);
                        case FAILED -> State.notice(Icon.NO, word);
                        case KILLED -> State.plain(Icon.STOP, "Stopped");
                    };
        }

        public String latest(String key) {
            MetricRun.LatestValue latest = run.metrics().get(key);
            return latest == null ? "–" : latest.text();
        }
    }

    static RunTable of(List<MetricRun> runs, Map<UUID, Experiment> experiments) {
        RunComparison comparison = new RunComparison(runs);
        List<Row> rows = runs.stream()
                .map(run -> new Row(
                        run,
                        run.experimentId() == null ? null : experiments.get(run.experimentId()),
                        Texts.cut(Formats.assignments(comparison.distinctionsOf(run)), LONGEST_DISTINCTIONS)))
                .toList();
        // Those that most of the runs have.
        Map<String, Long> counts = runs.stream()
                .flatMap(run -> run.metrics().keySet().stream())
                .collect(Collectors.groupingBy(key -> key, Collectors.counting()));
        return new RunTable(
                rows,
                comparison.metricKeys().stream()
                        .sorted(Comparator.comparingLong(key -> -counts.getOrDefault(key, 0L)))
                        .limit(MOST_KEYS)
                        .toList());
    }
}

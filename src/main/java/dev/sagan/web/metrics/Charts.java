package dev.sagan.web.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Sha256;
import dev.sagan.tracking.MetricRun;
import dev.sagan.tracking.RunComparison;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.LongStream;

/**
 * The charts of some runs. The page's script fetches the points.
 *
 * @param hidden how many more there are
 */
public record Charts(List<Chart> shown, int hidden) {
    /**
     * One metric, of every run that has it.
     *
     * @param version changes when there are new points
     * @param runIds all the runs on the page, whose order gives each its line
     */
    public record Chart(String id, String key, String source, long version, String runIds) {}

    /** Of the keys that contain the text. A value that is logged once has no chart. */
    static Charts of(List<MetricRun> runs, String text, int most) {
        List<String> keys = new RunComparison(runs)
                .metricKeys().stream()
                        .filter(key -> key.toLowerCase(Locale.ROOT)
                                .contains(text.strip().toLowerCase(Locale.ROOT)))
                        .filter(key -> points(runs, key).anyMatch(points -> points > 1))
                        .toList();
        return new Charts(
                keys.stream().limit(most).map(key -> chart(runs, key)).toList(), Math.max(0, keys.size() - most));
    }

    private static Chart chart(List<MetricRun> runs, String key) {
        String ids = runs.stream().map(run -> run.id().toString()).collect(joining(","));
        return new Chart(
                "chart-" + Sha256.of(key).substring(0, 16),
                key,
                "/api/metric-runs/curves?run=" + ids + "&key=" + URLEncoder.encode(key, UTF_8),
                points(runs, key).sum(),
                ids);
    }

    private static LongStream points(List<MetricRun> runs, String key) {
        return runs.stream()
                .map(run -> run.metrics().get(key))
                .filter(Objects::nonNull)
                .mapToLong(MetricRun.LatestValue::points);
    }
}

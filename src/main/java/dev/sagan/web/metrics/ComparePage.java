package dev.sagan.web.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sagan.tracking.MetricRun;
import dev.sagan.tracking.RunComparison;
import dev.sagan.web.page.Live;
import java.net.URLEncoder;
import java.util.List;
import java.util.UUID;

/** {@code only} is the text that the keys of the charts contain. */
public record ComparePage(RunComparison comparison, RunTable table, Charts charts, String only) {
    static String href(List<UUID> runIds) {
        return "/metrics/compare?run=" + runIds.stream().map(UUID::toString).collect(joining(","));
    }

    public Live live() {
        return Live.onAnyChange(
                href(comparison.runs().stream().map(MetricRun::id).toList()) + "&only="
                        + URLEncoder.encode(only, UTF_8));
    }
}

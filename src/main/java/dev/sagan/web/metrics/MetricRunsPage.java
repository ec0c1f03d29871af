package dev.sagan.web.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.experiments.Experiment;
import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/** {@code experiment} is the one whose runs alone are listed. */
public record MetricRunsPage(
        RunTable table, @Nullable Experiment experiment, String filter, int number, boolean hasOlder) {
    public String href(int page) {
        return "/metrics?page=" + page + (experiment == null ? "" : "&experiment=" + experiment.number()) + "&filter="
                + URLEncoder.encode(filter, UTF_8);
    }
}

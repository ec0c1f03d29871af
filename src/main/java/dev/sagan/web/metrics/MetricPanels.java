package dev.sagan.web.metrics;

import dev.sagan.experiments.Experiment;
import dev.sagan.tracking.MetricRun;
import dev.sagan.tracking.MetricRuns;
import dev.sagan.tracking.RunQuery;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

@Component
public class MetricPanels {
    private static final int MOST_RUNS = 8;
    private static final int MOST_CHARTS = 4;

    private final MetricRuns runs;

    MetricPanels(MetricRuns runs) {
        this.runs = runs;
    }

    public MetricPanel of(Experiment experiment) {
        List<MetricRun> latest = runs.list(experiment.id(), RunQuery.newest("", MOST_RUNS + 1, 0));
        // Oldest first, so that a run keeps its line when another starts.
        List<MetricRun> shown = latest.stream().limit(MOST_RUNS).toList().reversed();
        return new MetricPanel(
                RunTable.of(shown, Map.of()), Charts.of(shown, "", MOST_CHARTS), latest.size() > MOST_RUNS);
    }
}

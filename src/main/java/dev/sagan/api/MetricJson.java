package dev.sagan.api;

import dev.sagan.tracking.Curve;
import dev.sagan.tracking.MetricRun;
import dev.sagan.tracking.RunFiles;
import java.util.List;

/** The replies about metrics. A value that is not finite is sent as "NaN", "Infinity" or "-Infinity". */
public final class MetricJson {
    private MetricJson() {}

    public record MetricRunList(List<MetricRun> runs) {}

    public record OneMetricRun(MetricRun run, List<RunFiles.LoggedFile> files) {}

    public record CurveList(String key, List<Curve> curves) {}
}

package dev.sagan.web.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.tracking.MetricRun;
import dev.sagan.tracking.RunFiles;
import dev.sagan.tracking.RunGroup;
import dev.sagan.web.page.Live;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;

/** {@code only} is the text that the keys of the charts contain. */
public record MetricRunPage(
        RunTable.Row row, RunGroup group, Charts charts, List<RunFiles.LoggedFile> files, String only) {
    public Optional<String> parentHref() {
        return MetricRun.tryParseId(row.run().tags().getOrDefault(MetricRun.PARENT_TAG, ""))
                .map(id -> "/metrics/runs/" + id);
    }

    public String href(RunFiles.LoggedFile file) {
        return "/api/metric-runs/" + row.run().id() + "/file?path=" + URLEncoder.encode(file.path(), UTF_8);
    }

    public Live live() {
        MetricRun run = row.run();
        return new Live(
                run.href() + "?only=" + URLEncoder.encode(only, UTF_8),
                requireNonNullElse(run.experimentId(), run.id()),
                null);
    }
}

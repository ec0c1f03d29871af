package dev.sagan.mlflow;

import dev.sagan.tracking.MetricPoint;
import dev.sagan.tracking.MetricRuns;
import dev.sagan.tracking.Reach;
import dev.sagan.tracking.SeriesReader;
import io.swagger.v3.oas.annotations.Hidden;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** A series, a page at a time. The token is the last point sent, so points that are logged meanwhile shift nothing. */
@Hidden
@RestController
class MlflowHistoryController {
    // Older clients ask for no size and follow no token, so this is as much as they see.
    private static final int LARGEST_PAGE = 1_000_000;
    private static final Pattern TOKEN = Pattern.compile("[0-9a-f]{48}");

    private final MetricRuns runs;
    private final SeriesReader series;

    MlflowHistoryController(MetricRuns runs, SeriesReader series) {
        this.runs = runs;
        this.series = series;
    }

    @GetMapping(Wire.TRACKING + "/metrics/get-history")
    RunJson.History history(
            @AuthenticationPrincipal Reach reach,
            @RequestParam(name = "run_id", required = false) @Nullable String runId,
            @RequestParam(name = "run_uuid", required = false) @Nullable String runUuid,
            @RequestParam("metric_key") String key,
            @RequestParam(name = "max_results", defaultValue = "" + LARGEST_PAGE) int maxResults,
            @RequestParam(name = "page_token", defaultValue = "") String pageToken) {
        Paging.requirePositive(maxResults);
        int size = Math.min(maxResults, LARGEST_PAGE);
        List<MetricPoint> found = series.history(
                runs.get(reach, Wire.runId(runId, runUuid)),
                key,
                pageToken.isEmpty() ? null : pointOf(pageToken),
                size + 1);
        return new RunJson.History(
                found.stream()
                        .limit(size)
                        .map(point -> new RunJson.Metric(key, point.value(), point.time(), point.step()))
                        .toList(),
                found.size() > size ? tokenOf(found.get(size - 1)) : null);
    }

    private static String tokenOf(MetricPoint point) {
        return "%016x%016x%016x".formatted(point.step(), point.time(), Double.doubleToLongBits(point.value()));
    }

    private static MetricPoint pointOf(String token) {
        if (!TOKEN.matcher(token).matches()) {
            throw Paging.foreignToken();
        }
        ByteBuffer bytes = ByteBuffer.wrap(HexFormat.of().parseHex(token));
        return new MetricPoint(bytes.getLong(), bytes.getLong(), bytes.getDouble());
    }
}

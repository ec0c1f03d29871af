package dev.sagan.mlflow;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.mlflow.Wire.Message;
import dev.sagan.mlflow.Wire.Pair;
import dev.sagan.tracking.MetricPoint;
import dev.sagan.tracking.MetricRun;
import dev.sagan.tracking.RunQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The messages about runs. */
final class RunJson {
    private RunJson() {}

    @Message
    record Create(
            @Nullable String experimentId,
            @Nullable String userId,
            @Nullable String runName,
            @Nullable Long startTime,
            @Nullable List<@Nullable Pair> tags) {}

    @Message
    record Update(
            @Nullable String runId,
            @Nullable String runUuid,
            @Nullable String status,
            @Nullable Long endTime,
            @Nullable String runName) {}

    /** Names a run, and perhaps one of its params or tags. */
    @Message
    record Keyed(
            @Nullable String runId,
            @Nullable String runUuid,
            @Nullable String key,
            @Nullable String value) {
        UUID id() {
            return Wire.runId(runId, runUuid);
        }

        Map<String, String> pair() {
            return Map.of(Wire.required(key, "key"), requireNonNullElse(value, ""));
        }
    }

    /** In a batch it names no run. */
    @Message
    record LogMetric(
            @Nullable String runId,
            @Nullable String runUuid,
            @Nullable String key,
            @Nullable Double value,
            @Nullable Long timestamp,
            @Nullable Long step) {
        MetricPoint point() {
            return new MetricPoint(
                    requireNonNullElse(step, 0L), Wire.required(timestamp, "timestamp"), Wire.required(value, "value"));
        }
    }

    @Message
    record LogBatch(
            @Nullable String runId,
            @Nullable List<@Nullable LogMetric> metrics,
            @Nullable List<@Nullable Pair> params,
            @Nullable List<@Nullable Pair> tags) {}

    @Message
    record Search(
            @Nullable List<@Nullable String> experimentIds,
            @Nullable String filter,
            RunQuery.@Nullable View runViewType,
            @Nullable Integer maxResults,
            @Nullable List<@Nullable String> orderBy,
            @Nullable String pageToken) {}

    record Metric(String key, double value, long timestamp, long step) {}

    @Message
    record RunInfo(
            String runId,
            String runUuid,
            String runName,
            String experimentId,
            String userId,
            String status,
            long startTime,
            @Nullable Long endTime,
            String artifactUri,
            String lifecycleStage) {
        static RunInfo of(MetricRun run) {
            String id = Wire.hex(run.id());
            return new RunInfo(
                    id,
                    id,
                    run.name(),
                    String.valueOf(run.groupId()),
                    run.tags().getOrDefault(MetricRun.USER_TAG, ""),
                    run.status().name(),
                    run.startedAt().toEpochMilli(),
                    run.endedAt() == null ? null : run.endedAt().toEpochMilli(),
                    ArtifactPath.rootUri(run.groupId(), run.id()),
                    Wire.lifecycleStage(run.deleted()));
        }
    }

    record Data(List<Metric> metrics, List<Pair> params, List<Pair> tags) {}

    record WholeRun(RunInfo info, Data data) {
        static WholeRun of(MetricRun run) {
            List<Metric> latest = new ArrayList<>();
            run.metrics()
                    .forEach((key, last) ->
                            latest.add(new Metric(key, last.value(), last.at().toEpochMilli(), last.step())));
            return new WholeRun(
                    RunInfo.of(run), new Data(latest, Wire.toPairs(run.params()), Wire.toPairs(run.tags())));
        }
    }

    record OneRun(WholeRun run) {}

    @Message
    record Updated(RunInfo runInfo) {}

    @Message
    record Found(List<WholeRun> runs, @Nullable String nextPageToken) {}

    @Message
    record History(List<Metric> metrics, @Nullable String nextPageToken) {}
}

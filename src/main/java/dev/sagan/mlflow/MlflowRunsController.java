package dev.sagan.mlflow;

import dev.sagan.experiments.Experiments;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.tracking.MetricPoint;
import dev.sagan.tracking.MetricRun;
import dev.sagan.tracking.MetricRunStatus;
import dev.sagan.tracking.MetricRuns;
import dev.sagan.tracking.Reach;
import dev.sagan.tracking.RunGroup;
import dev.sagan.tracking.RunLog;
import io.swagger.v3.oas.annotations.Hidden;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Hidden
@RestController
@RequestMapping(Wire.TRACKING)
class MlflowRunsController {
    /** With this tag, set to a number, the owner puts a run on the page of one of Sagan's experiments. */
    private static final String EXPERIMENT_TAG = "sagan.experiment";

    private final MetricRuns runs;
    private final RunLog log;
    private final Experiments experiments;
    private final Transactions transactions;

    MlflowRunsController(MetricRuns runs, RunLog log, Experiments experiments, Transactions transactions) {
        this.runs = runs;
        this.log = log;
        this.experiments = experiments;
        this.transactions = transactions;
    }

    @PostMapping("/runs/create")
    RunJson.OneRun create(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        RunJson.Create request = Wire.read(body, RunJson.Create.class);
        Map<String, String> tags = Wire.toMap(request.tags());
        if (Texts.blankToNull(request.runName()) != null) {
            tags.put(MetricRun.NAME_TAG, request.runName());
        }
        if (Texts.blankToNull(request.userId()) != null) {
            tags.putIfAbsent(MetricRun.USER_TAG, request.userId());
        }
        long groupId = request.experimentId() == null ? RunGroup.DEFAULT : Wire.groupId(request.experimentId());
        Instant start = request.startTime() == null ? Instant.now() : Instant.ofEpochMilli(request.startTime());
        UUID id = transactions.call(() -> {
            UUID started = log.start(reach, groupId, start, tags);
            attach(reach, started, tags);
            return started;
        });
        return new RunJson.OneRun(RunJson.WholeRun.of(runs.get(reach, id)));
    }

    @GetMapping("/runs/get")
    RunJson.OneRun get(
            @AuthenticationPrincipal Reach reach,
            @RequestParam(name = "run_id", required = false) @Nullable String runId,
            @RequestParam(name = "run_uuid", required = false) @Nullable String runUuid) {
        return new RunJson.OneRun(RunJson.WholeRun.of(runs.get(reach, Wire.runId(runId, runUuid))));
    }

    @PostMapping("/runs/update")
    RunJson.Updated update(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        RunJson.Update request = Wire.read(body, RunJson.Update.class);
        UUID id = Wire.runId(request.runId(), request.runUuid());
        MetricRunStatus status = request.status() == null
                ? null
                : Coded.parse(MetricRunStatus.class, request.status().toLowerCase(Locale.ROOT));
        String name = Texts.blankToNull(request.runName());
        transactions.run(() -> {
            log.update(reach, id, status, request.endTime() == null ? null : Instant.ofEpochMilli(request.endTime()));
            if (name != null) {
                write(reach, id, new RunLog.Batch(Map.of(), Map.of(), Map.of(MetricRun.NAME_TAG, name)));
            }
        });
        return new RunJson.Updated(RunJson.RunInfo.of(runs.get(reach, id)));
    }

    @PostMapping("/runs/delete")
    Map<String, String> delete(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        log.setDeleted(reach, Wire.read(body, RunJson.Keyed.class).id(), true);
        return Wire.EMPTY;
    }

    @PostMapping("/runs/restore")
    Map<String, String> restore(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        log.setDeleted(reach, Wire.read(body, RunJson.Keyed.class).id(), false);
        return Wire.EMPTY;
    }

    @PostMapping("/runs/log-metric")
    Map<String, String> logMetric(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        RunJson.LogMetric request = Wire.read(body, RunJson.LogMetric.class);
        return write(
                reach,
                Wire.runId(request.runId(), request.runUuid()),
                new RunLog.Batch(byKey(List.of(request)), Map.of(), Map.of()));
    }

    @PostMapping("/runs/log-parameter")
    Map<String, String> logParam(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        RunJson.Keyed request = Wire.read(body, RunJson.Keyed.class);
        return write(reach, request.id(), new RunLog.Batch(Map.of(), request.pair(), Map.of()));
    }

    @PostMapping("/runs/set-tag")
    Map<String, String> setTag(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        RunJson.Keyed request = Wire.read(body, RunJson.Keyed.class);
        return write(reach, request.id(), new RunLog.Batch(Map.of(), Map.of(), request.pair()));
    }

    @PostMapping("/runs/delete-tag")
    Map<String, String> deleteTag(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        RunJson.Keyed request = Wire.read(body, RunJson.Keyed.class);
        log.deleteTag(reach, request.id(), Wire.required(request.key(), "key"));
        return Wire.EMPTY;
    }

    @PostMapping("/runs/log-batch")
    Map<String, String> logBatch(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        RunJson.LogBatch request = Wire.read(body, RunJson.LogBatch.class);
        Map<String, String> params = Wire.toMap(request.params());
        if (Wire.each(request.params(), "params").stream().distinct().count() > params.size()) {
            throw Refusal.invalid("The batch gives one param two values. A param keeps its first value.");
        }
        return write(
                reach,
                Wire.runId(request.runId(), null),
                new RunLog.Batch(byKey(Wire.each(request.metrics(), "metrics")), params, Wire.toMap(request.tags())));
    }

    @PostMapping("/runs/search")
    RunJson.Found search(@AuthenticationPrincipal Reach reach, @RequestBody byte[] body) {
        RunJson.Search request = Wire.read(body, RunJson.Search.class);
        Paging page = Paging.of(request.maxResults(), request.pageToken());
        List<MetricRun> found = runs.inGroups(
                reach,
                Wire.groupIds(request.experimentIds()),
                page.query(request.filter(), request.orderBy(), request.runViewType()));
        return new RunJson.Found(
                found.stream().limit(page.size()).map(RunJson.WholeRun::of).toList(), page.nextToken(found));
    }

    private Map<String, String> write(Reach reach, UUID id, RunLog.Batch batch) {
        if (batch.tags().containsKey(EXPERIMENT_TAG)) {
            transactions.run(() -> {
                log.log(reach, id, batch);
                attach(reach, id, batch.tags());
            });
        } else {
            log.log(reach, id, batch);
        }
        return Wire.EMPTY;
    }

    private void attach(Reach reach, UUID id, Map<String, String> tags) {
        String number = tags.get(EXPERIMENT_TAG);
        if (number == null || reach.job() != null) {
            return;
        }
        if (!number.matches("#?\\d{1,9}")) {
            throw Refusal.invalid("The tag " + EXPERIMENT_TAG + " takes the number of an experiment: 12 for #12.");
        }
        log.attach(
                id,
                experiments.byNumber(Integer.parseInt(number.replace("#", ""))).id());
    }

    private static Map<String, List<MetricPoint>> byKey(List<RunJson.LogMetric> metrics) {
        return metrics.stream()
                .collect(Collectors.groupingBy(
                        metric -> Wire.required(metric.key(), "key"),
                        Collectors.mapping(RunJson.LogMetric::point, Collectors.toList())));
    }
}

package dev.sagan.tracking;

import static dev.sagan.platform.schema.Tables.METRIC_RUNS;
import static dev.sagan.platform.schema.Tables.METRIC_SERIES;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.MetricRunsRecord;
import dev.sagan.tracking.SearchSyntax.Operand;
import dev.sagan.tracking.SearchSyntax.Quantity;
import dev.sagan.tracking.SearchSyntax.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SortField;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Finds runs, each with the latest value of every metric. */
@Service
public class MetricRuns {
    public static final int MOST_COMPARED = 50;
    private static final SearchSyntax SYNTAX = new SearchSyntax(MetricRuns::operand);

    private final DSLContext db;

    MetricRuns(DSLContext db) {
        this.db = db;
    }

    public MetricRun get(Reach reach, UUID id) {
        return withMetrics(List.of(within(reach, id, db.fetchOne(METRIC_RUNS, METRIC_RUNS.ID.eq(id)))))
                .getFirst();
    }

    /** In the order asked for, each once. */
    public List<MetricRun> getAll(List<UUID> ids) {
        if (ids.isEmpty() || ids.size() > MOST_COMPARED) {
            throw Refusal.invalid("Choose 1 to " + MOST_COMPARED + " runs.");
        }
        Map<UUID, MetricRunsRecord> rows =
                db.fetch(METRIC_RUNS, METRIC_RUNS.ID.in(ids)).intoMap(METRIC_RUNS.ID);
        return withMetrics(ids.stream()
                .distinct()
                .map(id -> within(Reach.OWNER, id, rows.get(id)))
                .toList());
    }

    /** Of one of Sagan's experiments, or else all. */
    public List<MetricRun> list(@Nullable UUID experimentId, RunQuery query) {
        return search(experimentId == null ? DSL.noCondition() : METRIC_RUNS.EXPERIMENT_ID.eq(experimentId), query);
    }

    public List<MetricRun> inGroups(Reach reach, List<Long> groupIds, RunQuery query) {
        return search(reach.runs().and(METRIC_RUNS.GROUP_ID.in(groupIds)), query);
    }

    static MetricRunsRecord within(Reach reach, UUID id, @Nullable MetricRunsRecord row) {
        if (row == null) {
            throw Refusal.notFound("There is no run " + id + ".");
        }
        if (reach.job() != null && !Objects.equals(reach.jobKey(), row.getJobKey())) {
            throw Reach.refusal("Run " + id + " is not this job's, and a job's token reaches only its own runs.");
        }
        return row;
    }

    private List<MetricRun> search(Condition scope, RunQuery query) {
        List<SortField<?>> order = new ArrayList<>(SYNTAX.order(query.orderBy()));
        order.addAll(List.of(METRIC_RUNS.START_TIME.desc(), METRIC_RUNS.ID.asc()));
        return withMetrics(db.selectFrom(METRIC_RUNS)
                .where(scope, query.view().of(METRIC_RUNS.DELETED), SYNTAX.filter(query.filter()))
                .orderBy(order)
                .limit(query.limit())
                .offset(query.offset())
                .fetch());
    }

    private List<MetricRun> withMetrics(List<MetricRunsRecord> rows) {
        if (rows.isEmpty()) {
            return List.of();
        }
        Map<UUID, Map<String, MetricRun.LatestValue>> latest = new HashMap<>();
        db.select(
                        METRIC_SERIES.RUN_ID,
                        METRIC_SERIES.KEY,
                        METRIC_SERIES.LAST_VALUE,
                        METRIC_SERIES.LAST_STEP,
                        METRIC_SERIES.LAST_TIME,
                        METRIC_SERIES.POINTS)
                .from(METRIC_SERIES)
                .where(METRIC_SERIES.RUN_ID.eq(
                        DSL.any(rows.stream().map(MetricRunsRecord::getId).toArray(UUID[]::new))))
                .forEach(series -> latest.computeIfAbsent(series.value1(), id -> new TreeMap<>())
                        .put(
                                series.value2(),
                                new MetricRun.LatestValue(
                                        series.value3(),
                                        series.value4(),
                                        Instant.ofEpochMilli(series.value5()),
                                        series.value6())));
        return rows.stream()
                .map(row -> read(row, latest.getOrDefault(row.getId(), Map.of())))
                .toList();
    }

    private static MetricRun read(MetricRunsRecord row, Map<String, MetricRun.LatestValue> metrics) {
        Map<String, String> params = Pairs.read(row.getVariables());
        params.putAll(Pairs.read(row.getParams()));
        Map<String, String> tags = Pairs.read(row.getTags());
        Bookmark file = row.getBookmark() == null ? Bookmark.START : Json.fromColumn(row.getBookmark(), Bookmark.class);
        return new MetricRun(
                row.getId(),
                tags.getOrDefault(
                        MetricRun.NAME_TAG, Texts.shortHash(row.getId().toString())),
                row.getGroupId(),
                row.getExperimentId(),
                row.getJobId(),
                Coded.parse(MetricRunStatus.class, row.getStatus()),
                row.getDeleted(),
                Instant.ofEpochMilli(row.getStartTime()),
                row.getEndTime() == null ? null : Instant.ofEpochMilli(row.getEndTime()),
                params,
                tags,
                metrics,
                file.badLines(),
                file.problems());
    }

    private static Operand operand(String kind, String key) {
        return switch (kind) {
            case "metrics" ->
                new Quantity(DSL.field(DSL.select(METRIC_SERIES.LAST_VALUE)
                        .from(METRIC_SERIES)
                        .where(METRIC_SERIES.RUN_ID.eq(METRIC_RUNS.ID), METRIC_SERIES.KEY.eq(key))));
            case "params" ->
                new Words(DSL.coalesce(
                        DSL.jsonbGetAttributeAsText(METRIC_RUNS.PARAMS, key),
                        DSL.jsonbGetAttributeAsText(METRIC_RUNS.VARIABLES, key)));
            case "tags" -> new Words(tag(key));
            case "attributes" -> attribute(key);
            default ->
                throw Refusal.invalid("Runs are searched by metrics, params, tags or attributes, not by " + kind + ".");
        };
    }

    private static Operand attribute(String name) {
        return switch (name.toLowerCase(Locale.ROOT).replace(' ', '_')) {
            case "run_id" -> new Words(DSL.replace(METRIC_RUNS.ID.cast(String.class), "-", ""));
            case "run_name" -> new Words(tag(MetricRun.NAME_TAG));
            case "user_id" -> new Words(tag(MetricRun.USER_TAG));
            case "status" -> new Words(DSL.upper(METRIC_RUNS.STATUS));
            case "start_time", "created" -> new Quantity(METRIC_RUNS.START_TIME.cast(Double.class));
            case "end_time" -> new Quantity(METRIC_RUNS.END_TIME.cast(Double.class));
            default ->
                throw Refusal.invalid("A run has no attribute " + name + ". Write metrics." + name + " or params."
                        + name + ", or use run_id, run_name, user_id, status, start_time or end_time.");
        };
    }

    private static Field<String> tag(String key) {
        return DSL.jsonbGetAttributeAsText(METRIC_RUNS.TAGS, key);
    }
}

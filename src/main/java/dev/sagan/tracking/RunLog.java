package dev.sagan.tracking;

import static dev.sagan.platform.schema.Tables.METRIC_RUNS;

import dev.sagan.compute.Job;
import dev.sagan.platform.Json;
import dev.sagan.platform.Redactor;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.MetricRunsRecord;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Starts runs and writes to them. Each write has committed when it returns, unless it joins the caller's transaction. */
@Service
public class RunLog {
    /** What is logged at once. No list of points is empty. */
    public record Batch(Map<String, List<MetricPoint>> metrics, Map<String, String> params, Map<String, String> tags) {}

    static final String TOO_MANY_KEYS =
            "A run can have " + Pairs.MOST_KEYS + " metrics. Keep steps and other changing numbers out of their names.";

    private final DSLContext db;
    private final Transactions transactions;
    private final RunGroups groups;
    private final SeriesWriter series;
    private final Secrets secrets;
    private final MetricNews news;

    RunLog(
            DSLContext db,
            Transactions transactions,
            RunGroups groups,
            SeriesWriter series,
            Secrets secrets,
            MetricNews news) {
        this.db = db;
        this.transactions = transactions;
        this.groups = groups;
        this.series = series;
        this.secrets = secrets;
        this.news = news;
    }

    /** A job's run belongs to the job's experiment, and is called after the job unless its tags name it. */
    public UUID start(Reach reach, long groupId, Instant startedAt, Map<String, String> tags) {
        RunGroup group = groups.get(reach, groupId);
        if (group.deleted()) {
            throw Refusal.invalid("The MLflow experiment " + group.name() + " is deleted. Restore it, or use another.");
        }
        MetricRunsRecord row = row(reach, UUID.randomUUID(), startedAt).setGroupId(groupId);
        db.executeInsert(row.setTags(Pairs.merge(row.getTags(), Pairs.storable(tags, secrets.redactor()))));
        news.changed(row.getId(), row.getExperimentId());
        return row.getId();
    }

    static MetricRunsRecord row(Reach reach, UUID id, Instant startedAt) {
        Job job = reach.job();
        MetricRunsRecord row = new MetricRunsRecord()
                .setId(id)
                .setGroupId(RunGroup.DEFAULT)
                .setStatus(MetricRunStatus.RUNNING.code())
                .setStartTime(startedAt.toEpochMilli())
                .setTags(Json.toColumn(Map.of(
                        MetricRun.NAME_TAG, job == null ? "run-" + Texts.shortHash(id.toString()) : job.label())));
        return job == null
                ? row
                : row.setExperimentId(job.scopeId())
                        .setJobId(job.id())
                        .setJobKey(reach.jobKey())
                        .setVariables(Json.toColumn(job.launch().variables()));
    }

    /** A param keeps its first value: a batch that would change one is refused whole. */
    public void log(Reach reach, UUID id, Batch batch) {
        batch.metrics().keySet().forEach(Pairs::requireKey);
        if (batch.params().isEmpty() && batch.tags().isEmpty()) {
            append(reach, id, batch);
            return;
        }
        Redactor redactor = secrets.redactor();
        Map<String, String> params = Pairs.storable(batch.params(), redactor);
        Map<String, String> tags = Pairs.storable(batch.tags(), redactor);
        edit(reach, id, row -> {
            requireActive(row);
            Pairs.read(row.getParams()).forEach((key, value) -> {
                if (!params.getOrDefault(key, value).equals(value)) {
                    throw Refusal.invalid("The param " + key + " is already '" + value + "', and cannot become '"
                            + params.get(key) + "'. Log what changes as a metric or a tag, or start another run.");
                }
            });
            row.setParams(Pairs.merge(row.getParams(), params)).setTags(Pairs.merge(row.getTags(), tags));
            if (!batch.metrics().isEmpty()) {
                append(reach, id, batch);
            }
        });
    }

    public void deleteTag(Reach reach, UUID id, String key) {
        edit(reach, id, row -> requireActive(row).setTags(Pairs.without(row.getTags(), key)));
    }

    /** Null leaves the field as it is. */
    public void update(Reach reach, UUID id, @Nullable MetricRunStatus status, @Nullable Instant endedAt) {
        edit(reach, id, row -> {
            requireActive(row);
            if (reach.job() != null && row.getBookmark() == null) {
                // A later try that resumes the run is the one whose end will close it.
                row.setJobId(reach.job().id());
            }
            if (status != null) {
                row.setStatus(status.code());
            }
            if (endedAt != null) {
                row.setEndTime(endedAt.toEpochMilli());
            }
        });
    }

    /** Shows a run that no job made on an experiment's page. */
    public void attach(UUID id, UUID experimentId) {
        edit(Reach.OWNER, id, row -> {
            if (row.getJobId() == null) {
                row.setExperimentId(experimentId);
            }
        });
    }

    /** Deleting only hides a run. */
    public void setDeleted(Reach reach, UUID id, boolean deleted) {
        edit(reach, id, row -> row.setDeleted(deleted));
    }

    void requireWritable(Reach reach, UUID id) {
        requireActive(MetricRuns.within(reach, id, db.fetchOne(METRIC_RUNS, METRIC_RUNS.ID.eq(id))));
    }

    private void append(Reach reach, UUID id, Batch batch) {
        switch (series.append(reach, id, batch.metrics())) {
            case STORED -> {}
            case TOO_MANY_KEYS -> throw Refusal.invalid(TOO_MANY_KEYS);
            case NO_RUN -> {
                requireWritable(reach, id);
                // It has been restored since.
                append(reach, id, batch);
            }
        }
    }

    private void edit(Reach reach, UUID id, Consumer<MetricRunsRecord> change) {
        transactions.run(() -> {
            MetricRunsRecord row = MetricRuns.within(
                    reach,
                    id,
                    db.selectFrom(METRIC_RUNS)
                            .where(METRIC_RUNS.ID.eq(id))
                            .forNoKeyUpdate()
                            .fetchOne());
            change.accept(row);
            row.update();
            news.changed(id, row.getExperimentId());
        });
    }

    private static MetricRunsRecord requireActive(MetricRunsRecord row) {
        if (row.getDeleted()) {
            throw Refusal.invalid("Run " + row.getId() + " is deleted. Restore it first.");
        }
        return row;
    }
}

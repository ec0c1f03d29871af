package dev.sagan.tracking;

import static dev.sagan.platform.schema.Tables.LOGGED_MODELS;
import static dev.sagan.platform.schema.Tables.METRIC_RUNS;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.Redactor;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.LoggedModelsRecord;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.springframework.stereotype.Service;

/** Enough of MLflow's logged models for training code to save one and load it again. A model is within reach if its run is. */
@Service
public class LoggedModels {
    private static final Pattern NAME = Pattern.compile("[^/:.%\"'\\p{Cc}]{1,200}");
    private static final SearchSyntax SYNTAX = new SearchSyntax(LoggedModels::operand);

    private final DSLContext db;
    private final Transactions transactions;
    private final RunLog log;
    private final Secrets secrets;

    LoggedModels(DSLContext db, Transactions transactions, RunLog log, Secrets secrets) {
        this.db = db;
        this.transactions = transactions;
        this.log = log;
        this.secrets = secrets;
    }

    public LoggedModel create(
            Reach reach, UUID runId, String name, Map<String, String> params, Map<String, String> tags) {
        if (!NAME.matcher(name).matches()) {
            throw Refusal.invalid(
                    "A model needs a name of 1 to 200 characters, with no slash, colon, full stop, percent sign or quote.");
        }
        log.requireWritable(reach, runId);
        Redactor redactor = secrets.redactor();
        UUID id = UUID.randomUUID();
        db.executeInsert(new LoggedModelsRecord()
                .setId(id)
                .setRunId(runId)
                .setName(name)
                .setStatus(LoggedModel.Upload.PENDING.code())
                .setParams(Json.toColumn(Pairs.storable(params, redactor)))
                .setTags(Json.toColumn(Pairs.storable(tags, redactor))));
        return get(reach, id);
    }

    public LoggedModel get(Reach reach, UUID id) {
        return where(reach.runs().and(LOGGED_MODELS.ID.eq(id)), RunQuery.newest("", 1, 0)).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("There is no logged model " + id + "."));
    }

    public List<LoggedModel> inGroups(Reach reach, List<Long> groupIds, RunQuery query) {
        return where(reach.runs().and(METRIC_RUNS.GROUP_ID.in(groupIds)), query);
    }

    public void finish(Reach reach, UUID id, LoggedModel.Upload upload) {
        edit(reach, id, row -> row.setStatus(upload.code()));
    }

    public void setStep(Reach reach, UUID id, long step) {
        edit(reach, id, row -> row.setStep(step));
    }

    public void add(Reach reach, UUID id, Map<String, String> params, Map<String, String> tags) {
        Redactor redactor = secrets.redactor();
        edit(
                reach,
                id,
                row -> row.setParams(Pairs.merge(row.getParams(), Pairs.storable(params, redactor)))
                        .setTags(Pairs.merge(row.getTags(), Pairs.storable(tags, redactor))));
    }

    private void edit(Reach reach, UUID id, Consumer<LoggedModelsRecord> change) {
        transactions.run(() -> {
            LoggedModelsRecord row = db.selectFrom(LOGGED_MODELS)
                    .where(LOGGED_MODELS.ID.eq(get(reach, id).id()))
                    .forUpdate()
                    .fetchSingle();
            change.accept(row);
            row.update();
        });
    }

    private List<LoggedModel> where(Condition scope, RunQuery query) {
        return db.select(LOGGED_MODELS, METRIC_RUNS.GROUP_ID)
                .from(LOGGED_MODELS)
                .join(METRIC_RUNS)
                .on(METRIC_RUNS.ID.eq(LOGGED_MODELS.RUN_ID))
                .where(scope, query.view().of(METRIC_RUNS.DELETED), SYNTAX.filter(query.filter()))
                .orderBy(LOGGED_MODELS.CREATED_AT.desc(), LOGGED_MODELS.ID)
                .limit(query.limit())
                .offset(query.offset())
                .fetch(row -> read(row.value1(), row.value2()));
    }

    private static LoggedModel read(LoggedModelsRecord row, long groupId) {
        return new LoggedModel(
                row.getId(),
                row.getRunId(),
                groupId,
                row.getName(),
                Coded.parse(LoggedModel.Upload.class, row.getStatus()),
                row.getStep(),
                Pairs.read(row.getParams()),
                Pairs.read(row.getTags()),
                row.getCreatedAt());
    }

    private static SearchSyntax.Operand operand(String kind, String key) {
        return new SearchSyntax.Words(
                switch (kind + "." + key) {
                    case "attributes.name" -> LOGGED_MODELS.NAME;
                    case "attributes.source_run_id" -> DSL.replace(LOGGED_MODELS.RUN_ID.cast(String.class), "-", "");
                    default -> throw Refusal.invalid("Sagan searches logged models only by name and source_run_id.");
                });
    }
}

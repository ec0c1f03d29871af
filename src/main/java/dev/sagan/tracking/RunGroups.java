package dev.sagan.tracking;

import static dev.sagan.platform.schema.Tables.METRIC_RUNS;
import static dev.sagan.platform.schema.Tables.RUN_GROUPS;

import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.RunGroupsRecord;
import dev.sagan.tracking.SearchSyntax.Operand;
import dev.sagan.tracking.SearchSyntax.Quantity;
import dev.sagan.tracking.SearchSyntax.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SortField;
import org.jooq.impl.DSL;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Service;

/** A job may make groups, and start runs in any. It lists, tags and sees the tags of only those that its project's jobs made. */
@Service
public class RunGroups {
    public static final String NAME_TAKEN = "name_taken";
    private static final int LONGEST_NAME = 500;
    private static final SearchSyntax SYNTAX = new SearchSyntax(RunGroups::operand);

    private final DSLContext db;
    private final Transactions transactions;
    private final Secrets secrets;

    RunGroups(DSLContext db, Transactions transactions, Secrets secrets) {
        this.db = db;
        this.transactions = transactions;
        this.secrets = secrets;
    }

    public long create(Reach reach, String name, Map<String, String> tags) {
        return db.insertInto(RUN_GROUPS)
                .set(RUN_GROUPS.NAME, checked(name))
                .set(RUN_GROUPS.PROJECT_ID, reach.projectId())
                .set(RUN_GROUPS.TAGS, Json.toColumn(Pairs.storable(tags, secrets.redactor())))
                .onConflictDoNothing()
                .returning(RUN_GROUPS.ID)
                .fetchOptional(RUN_GROUPS.ID)
                .orElseThrow(() -> taken(name));
    }

    public RunGroup get(Reach reach, long id) {
        return read(reach, db.fetchOptional(RUN_GROUPS, RUN_GROUPS.ID.eq(id)).orElseThrow(() -> missing(id)));
    }

    public RunGroup named(Reach reach, String name) {
        return read(
                reach,
                db.fetchOptional(RUN_GROUPS, RUN_GROUPS.NAME.eq(Texts.storable(name)))
                        .orElseThrow(() -> missing(name)));
    }

    public List<RunGroup> search(Reach reach, RunQuery query) {
        List<SortField<?>> order = new ArrayList<>(SYNTAX.order(query.orderBy()));
        order.add(RUN_GROUPS.ID.desc());
        Condition listed = reach.job() == null ? DSL.noCondition() : RUN_GROUPS.PROJECT_ID.eq(reach.projectId());
        return db.selectFrom(RUN_GROUPS)
                .where(listed, query.view().of(RUN_GROUPS.DELETED), SYNTAX.filter(query.filter()))
                .orderBy(order)
                .limit(query.limit())
                .offset(query.offset())
                .fetch(row -> read(reach, row));
    }

    public void rename(Reach reach, long id, String name) {
        reach.requireOwner("rename an MLflow experiment");
        try {
            edit(reach, id, row -> row.setName(checked(name)));
        } catch (DuplicateKeyException e) {
            throw taken(name);
        }
    }

    public void setTag(Reach reach, long id, String key, String value) {
        Map<String, String> tag = Pairs.storable(Map.of(key, value), secrets.redactor());
        edit(reach, id, row -> row.setTags(Pairs.merge(row.getTags(), tag)));
    }

    public void deleteTag(Reach reach, long id, String key) {
        edit(reach, id, row -> row.setTags(Pairs.without(row.getTags(), key)));
    }

    /** Hides or restores its runs with it. */
    public void setDeleted(Reach reach, long id, boolean deleted) {
        reach.requireOwner("delete or restore an MLflow experiment");
        if (id == RunGroup.DEFAULT && deleted) {
            throw Refusal.invalid(
                    "The default MLflow experiment holds the runs of jobs, and cannot be deleted. Delete single runs.");
        }
        edit(reach, id, row -> {
            if (row.getDeleted() != deleted) {
                row.setDeleted(deleted);
                db.update(METRIC_RUNS)
                        .set(METRIC_RUNS.DELETED, deleted)
                        .where(METRIC_RUNS.GROUP_ID.eq(id))
                        .execute();
            }
        });
    }

    private void edit(Reach reach, long id, Consumer<RunGroupsRecord> change) {
        transactions.run(() -> {
            RunGroupsRecord row = db.selectFrom(RUN_GROUPS)
                    .where(RUN_GROUPS.ID.eq(id))
                    .forNoKeyUpdate()
                    .fetchOptional()
                    .orElseThrow(() -> missing(id));
            if (!isOwn(reach, row)) {
                throw Reach.refusal("No job of this project made the MLflow experiment " + row.getName()
                        + ". Tag the run instead.");
            }
            change.accept(row);
            row.setUpdatedAt(Instant.now()).update();
        });
    }

    private static boolean isOwn(Reach reach, RunGroupsRecord row) {
        return reach.job() == null || Objects.equals(reach.projectId(), row.getProjectId());
    }

    private static RunGroup read(Reach reach, RunGroupsRecord row) {
        return new RunGroup(
                row.getId(),
                row.getName(),
                isOwn(reach, row) ? Pairs.read(row.getTags()) : Map.of(),
                row.getDeleted(),
                row.getCreatedAt(),
                row.getUpdatedAt());
    }

    private static String checked(String name) {
        String storable = Texts.storable(name);
        if (storable.isBlank() || storable.length() > LONGEST_NAME) {
            throw Refusal.invalid("An MLflow experiment needs a name of 1 to " + LONGEST_NAME + " characters.");
        }
        return storable;
    }

    private static Refusal missing(Object name) {
        return Refusal.notFound("There is no MLflow experiment " + name + ".");
    }

    private static Refusal taken(String name) {
        return Refusal.conflict(
                NAME_TAKEN, "An MLflow experiment called " + name + " already exists, though it may be deleted.");
    }

    private static Operand operand(String kind, String key) {
        return switch (kind.equals("attributes") ? key : kind + ".") {
            case "tags." -> new Words(DSL.jsonbGetAttributeAsText(RUN_GROUPS.TAGS, key));
            case "name" -> new Words(RUN_GROUPS.NAME);
            case "experiment_id" -> new Quantity(RUN_GROUPS.ID.cast(Double.class));
            case "creation_time" -> milliseconds(RUN_GROUPS.CREATED_AT);
            case "last_update_time" -> milliseconds(RUN_GROUPS.UPDATED_AT);
            default ->
                throw Refusal.invalid(
                        "MLflow experiments are searched by name, experiment_id, creation_time, last_update_time or tags.");
        };
    }

    private static Quantity milliseconds(Field<Instant> time) {
        return new Quantity(DSL.field("floor(extract(epoch from {0}) * 1000)::float8", Double.class, time));
    }
}

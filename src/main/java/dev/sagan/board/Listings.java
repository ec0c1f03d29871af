package dev.sagan.board;

import static dev.sagan.platform.schema.Tables.AGENT_RUNS;
import static dev.sagan.platform.schema.Tables.BOARD_PLACES;
import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.EXPERIMENTS;
import static dev.sagan.platform.schema.Tables.REQUESTED_RUNS;
import static dev.sagan.platform.schema.Tables.RETRACTIONS;
import static dev.sagan.platform.schema.Tables.TODOS;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.AgentRunStatus;
import dev.sagan.experiments.Column;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Coded;
import dev.sagan.results.ResultStatus;
import dev.sagan.todos.TodoStatus;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.springframework.stereotype.Component;

/** Lists every card in one query. */
@Component
class Listings {
    private static final Field<String[]> NO_TAGS = DSL.castNull(EXPERIMENTS.TAGS);

    private final DSLContext db;

    Listings(DSLContext db) {
        this.db = db;
    }

    /** Last updated first. */
    List<Listing> all() {
        Table<?> cards = cards().asTable("cards", "kind", "id", "status", "project_id", "tags", "updated_at");
        Field<UUID> id = DSL.field(DSL.name("cards", "id"), UUID.class);
        return db.select(cards.fields())
                .select(BOARD_PLACES.STAGE, BOARD_PLACES.POSITION)
                .from(cards)
                .leftJoin(BOARD_PLACES)
                .on(BOARD_PLACES.RECORD_ID.eq(id))
                .orderBy(DSL.field(DSL.name("cards", "updated_at")).desc(), id)
                .fetch(Listings::read);
    }

    private static Select<?> cards() {
        var experiments = DSL.select(
                        kind(CardKind.EXPERIMENT),
                        EXPERIMENTS.ID,
                        EXPERIMENTS.STATUS,
                        EXPERIMENTS.PROJECT_ID,
                        EXPERIMENTS.TAGS,
                        EXPERIMENTS.UPDATED_AT)
                .from(EXPERIMENTS);
        var tasks = DSL.select(kind(CardKind.TODO), TODOS.ID, TODOS.STATUS, TODOS.PROJECT_ID, NO_TAGS, TODOS.UPDATED_AT)
                .from(TODOS);
        var resultStatus =
                DSL.when(RETRACTIONS.ID.isNull(), CLEAN_RESULTS.STATUS).otherwise(ResultStatus.RETRACTED.code());
        var results = DSL.select(
                        kind(CardKind.CLEAN_RESULT),
                        CLEAN_RESULTS.ID,
                        resultStatus,
                        EXPERIMENTS.PROJECT_ID,
                        EXPERIMENTS.TAGS,
                        CLEAN_RESULTS.UPDATED_AT)
                .from(CLEAN_RESULTS)
                .leftJoin(RETRACTIONS)
                .on(RETRACTIONS.CLEAN_RESULT_ID.eq(CLEAN_RESULTS.ID))
                .leftJoin(EXPERIMENTS)
                .on(EXPERIMENTS.ID.eq(CLEAN_RESULTS.EXPERIMENT_ID))
                .where(EXPERIMENTS.ROUTE.isNull());
        var questions = DSL.select(
                        kind(CardKind.AUTOMATION),
                        AGENT_RUNS.ID,
                        AGENT_RUNS.STATUS,
                        AGENT_RUNS.PROJECT_ID,
                        NO_TAGS,
                        AGENT_RUNS.UPDATED_AT)
                .from(AGENT_RUNS)
                .join(REQUESTED_RUNS)
                .on(REQUESTED_RUNS.AGENT_RUN_ID.eq(AGENT_RUNS.ID))
                .where(REQUESTED_RUNS.TODO_ID.isNull());
        return experiments.unionAll(tasks).unionAll(results).unionAll(questions);
    }

    private static Listing read(Record row) {
        CardKind kind = Coded.parse(CardKind.class, row.get("kind", String.class));
        String status = row.get("status", String.class);
        String stage = row.get(BOARD_PLACES.STAGE);
        Column placedIn = stage == null ? null : Coded.parse(Column.class, stage);
        Column column = switch (kind) {
            case EXPERIMENT, IDEA -> Coded.parse(Status.class, status).column();
            case TODO -> TaskCard.columnOf(Coded.parse(TodoStatus.class, status));
            case CLEAN_RESULT -> ResultCard.columnOf(Coded.parse(ResultStatus.class, status));
            case AUTOMATION -> AutomationCard.columnOf(Coded.parse(AgentRunStatus.class, status), placedIn);
        };
        String[] tags = row.get("tags", String[].class);
        return new Listing(
                kind,
                row.get("id", UUID.class),
                Columns.isClosed(column) ? column : null,
                row.get("project_id", UUID.class),
                tags == null ? List.of() : List.of(tags),
                row.get("updated_at", Instant.class),
                placedIn,
                requireNonNullElse(row.get(BOARD_PLACES.POSITION), 0));
    }

    private static Field<String> kind(CardKind kind) {
        return DSL.inline(kind.code());
    }
}

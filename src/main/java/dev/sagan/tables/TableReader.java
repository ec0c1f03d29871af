package dev.sagan.tables;

import static dev.sagan.platform.schema.Tables.CHARGES;
import static dev.sagan.platform.schema.Tables.EXPERIMENTS;
import static dev.sagan.platform.schema.Tables.JOBS;
import static dev.sagan.platform.schema.Tables.PROJECTS;
import static dev.sagan.platform.schema.Tables.RUNS;

import dev.sagan.platform.schema.tables.Experiments;
import dev.sagan.spend.ProjectSpend;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Result;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads each table with one query, so that its rows are of one moment. Scripts rely on the columns: only add to their end. */
@Service
public class TableReader {
    private final DSLContext db;

    TableReader(DSLContext db) {
        this.db = db;
    }

    /** Of one project, or with null of all. */
    public Table read(TableName name, @Nullable UUID projectId) {
        Condition inProject = projectId == null ? DSL.noCondition() : PROJECTS.ID.eq(projectId);
        Result<? extends Record> rows = switch (name) {
            case EXPERIMENTS -> experiments(inProject);
            case RUNS -> runs(inProject);
            case SPEND -> spend(inProject);
        };
        return new Table(Arrays.stream(rows.fields()).map(Field::getName).toList(), rows.map(Record::intoList));
    }

    private Result<? extends Record> experiments(Condition inProject) {
        Experiments parent = EXPERIMENTS.as("parents");
        Field<BigDecimal> spent = DSL.field(DSL.select(DSL.coalesce(DSL.sum(CHARGES.USD), BigDecimal.ZERO))
                .from(CHARGES)
                .where(CHARGES.SCOPE_ID.eq(EXPERIMENTS.ID)));
        return db.select(
                        EXPERIMENTS.NUMBER,
                        EXPERIMENTS.TITLE,
                        PROJECTS.SLUG.as("project"),
                        EXPERIMENTS.STATUS,
                        EXPERIMENTS.KIND,
                        EXPERIMENTS.PRIORITY,
                        EXPERIMENTS.TAGS,
                        EXPERIMENTS.HYPOTHESIS,
                        parent.NUMBER.as("parent"),
                        EXPERIMENTS.HAS_CLEAN_RESULT.as("hasCleanResult"),
                        spent.as("spentUsd"),
                        EXPERIMENTS.CREATED_AT.as("createdAt"),
                        EXPERIMENTS.UPDATED_AT.as("updatedAt"),
                        EXPERIMENTS.ID)
                .from(EXPERIMENTS)
                .leftJoin(PROJECTS)
                .on(PROJECTS.ID.eq(EXPERIMENTS.PROJECT_ID))
                .leftJoin(parent)
                .on(parent.ID.eq(EXPERIMENTS.PARENT_EXPERIMENT_ID))
                .where(inProject)
                .orderBy(EXPERIMENTS.NUMBER)
                .fetch();
    }

    private Result<? extends Record> runs(Condition inProject) {
        return db.select(
                        EXPERIMENTS.NUMBER.as("experiment"),
                        EXPERIMENTS.TITLE,
                        PROJECTS.SLUG.as("project"),
                        RUNS.CLASSIFICATION,
                        RUNS.COMMIT,
                        DSL.field(DSL.selectCount().from(JOBS).where(JOBS.RUN_ID.eq(RUNS.ID)))
                                .as("jobs"),
                        RUNS.NOTES_MD.as("notes"),
                        RUNS.CREATED_AT.as("createdAt"),
                        RUNS.COMPLETED_AT.as("completedAt"),
                        RUNS.ID)
                .from(RUNS)
                .join(EXPERIMENTS)
                .on(EXPERIMENTS.ID.eq(RUNS.EXPERIMENT_ID))
                .leftJoin(PROJECTS)
                .on(PROJECTS.ID.eq(EXPERIMENTS.PROJECT_ID))
                .where(inProject)
                .orderBy(EXPERIMENTS.NUMBER, RUNS.POSITION)
                .fetch();
    }

    private Result<? extends Record> spend(Condition inProject) {
        return db.select(
                        CHARGES.CREATED_AT.as("chargedAt"),
                        CHARGES.USD,
                        CHARGES.SOURCE,
                        PROJECTS.SLUG.as("project"),
                        EXPERIMENTS.NUMBER.as("experiment"),
                        EXPERIMENTS.TITLE,
                        CHARGES.SCOPE_KIND.as("recordKind"),
                        CHARGES.SCOPE_ID.as("recordId"),
                        CHARGES.SOURCE_ID.as("sourceId"))
                .from(CHARGES)
                .leftJoin(ProjectSpend.HELD)
                .on(ProjectSpend.RECORD.eq(CHARGES.SCOPE_ID))
                .leftJoin(PROJECTS)
                .on(PROJECTS.ID.eq(ProjectSpend.PROJECT))
                .leftJoin(EXPERIMENTS)
                .on(EXPERIMENTS.ID.eq(CHARGES.SCOPE_ID))
                .where(inProject)
                .orderBy(CHARGES.POSITION)
                .fetch();
    }
}

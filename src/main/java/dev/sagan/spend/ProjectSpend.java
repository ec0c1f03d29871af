package dev.sagan.spend;

import static dev.sagan.platform.schema.Tables.BELIEFS;
import static dev.sagan.platform.schema.Tables.CHARGES;
import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.EXPERIMENTS;
import static dev.sagan.platform.schema.Tables.PROJECTS;
import static dev.sagan.platform.schema.Tables.PROJECT_NARRATIVES;
import static dev.sagan.platform.schema.Tables.TODOS;

import dev.sagan.platform.Coded;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.Map;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.springframework.stereotype.Service;

/** Adds up the ledger by project: what was spent on it, and on the records that are in it now. */
@Service
public class ProjectSpend {
    public static final Field<UUID> RECORD = DSL.field(DSL.name("held", "record"), UUID.class);
    public static final Field<UUID> PROJECT = DSL.field(DSL.name("held", "project"), UUID.class);

    /** Each {@link #RECORD} that can be in a project, with its {@link #PROJECT}. */
    public static final Table<?> HELD = DSL.select(PROJECTS.ID, PROJECTS.ID)
            .from(PROJECTS)
            .unionAll(DSL.select(EXPERIMENTS.ID, EXPERIMENTS.PROJECT_ID).from(EXPERIMENTS))
            .unionAll(DSL.select(CLEAN_RESULTS.ID, EXPERIMENTS.PROJECT_ID)
                    .from(CLEAN_RESULTS)
                    .join(EXPERIMENTS)
                    .on(EXPERIMENTS.ID.eq(CLEAN_RESULTS.EXPERIMENT_ID)))
            .unionAll(DSL.select(TODOS.ID, TODOS.PROJECT_ID).from(TODOS))
            .unionAll(DSL.select(BELIEFS.ID, BELIEFS.PROJECT_ID).from(BELIEFS))
            .unionAll(DSL.select(PROJECT_NARRATIVES.ID, PROJECT_NARRATIVES.PROJECT_ID)
                    .from(PROJECT_NARRATIVES))
            .asTable("held", "record", "project");

    private static final Field<BigDecimal> TOTAL = DSL.sum(CHARGES.USD);
    private static final Table<?> CHARGED = HELD.join(CHARGES).on(CHARGES.SCOPE_ID.eq(RECORD));

    private final DSLContext db;

    ProjectSpend(DSLContext db) {
        this.db = db;
    }

    /** A project that has cost nothing is left out, as is a source or a record in the next two. */
    public Map<UUID, BigDecimal> byProject() {
        return db.select(PROJECT, TOTAL)
                .from(CHARGED)
                .where(PROJECT.isNotNull())
                .groupBy(PROJECT)
                .fetchMap(PROJECT, TOTAL);
    }

    public Map<Source, BigDecimal> bySource(UUID projectId) {
        Map<Source, BigDecimal> totals = new EnumMap<>(Source.class);
        db.select(CHARGES.SOURCE, TOTAL)
                .from(CHARGED)
                .where(PROJECT.eq(projectId))
                .groupBy(CHARGES.SOURCE)
                .forEach(row -> totals.put(Coded.parse(Source.class, row.value1()), row.value2()));
        return totals;
    }

    public Map<UUID, BigDecimal> byRecord(UUID projectId) {
        return db.select(RECORD, TOTAL)
                .from(CHARGED)
                .where(PROJECT.eq(projectId))
                .groupBy(RECORD)
                .fetchMap(RECORD, TOTAL);
    }
}

package dev.sagan.access;

import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.EXPERIMENTS;
import static dev.sagan.platform.schema.Tables.PROJECT_NARRATIVES;
import static dev.sagan.platform.schema.Tables.TODOS;

import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.springframework.stereotype.Component;

/** Which records a membership reaches beyond its own. Runs, agents' runs and drafts lie within nothing. */
@Component
class Containment {
    private static final List<String> ACCEPTED = List.of("approved", "shared");
    private static final Condition IS_PUBLISHED = PROJECT_NARRATIVES.STATUS.eq("published");

    private final DSLContext db;

    Containment(DSLContext db) {
        this.db = db;
    }

    /** The records that hold this one, nearest first. */
    List<Entity> around(Entity entity) {
        return parent(entity).stream()
                .flatMap(parent -> Stream.concat(Stream.of(parent), around(parent).stream()))
                .toList();
    }

    /** The records that this one holds directly, newest first. */
    List<Entity> within(Entity entity) {
        return switch (entity.kind()) {
            case PROJECT ->
                Stream.of(
                                db.select(PROJECT_NARRATIVES.ID)
                                        .from(PROJECT_NARRATIVES)
                                        .where(PROJECT_NARRATIVES.PROJECT_ID.eq(entity.id()), IS_PUBLISHED)
                                        .fetch(row -> new Entity(EntityKind.PROJECT_NARRATIVE, row.value1())),
                                db.select(EXPERIMENTS.ID)
                                        .from(EXPERIMENTS)
                                        .where(EXPERIMENTS.PROJECT_ID.eq(entity.id()))
                                        .orderBy(EXPERIMENTS.NUMBER.desc())
                                        .fetch(row -> Entity.experiment(row.value1())),
                                db.select(TODOS.ID)
                                        .from(TODOS)
                                        .where(TODOS.PROJECT_ID.eq(entity.id()))
                                        .orderBy(TODOS.NUMBER.desc())
                                        .fetch(row -> new Entity(EntityKind.TODO, row.value1())))
                        .flatMap(List::stream)
                        .toList();
            case EXPERIMENT ->
                db.select(CLEAN_RESULTS.ID)
                        .from(CLEAN_RESULTS)
                        .where(CLEAN_RESULTS.EXPERIMENT_ID.eq(entity.id()), CLEAN_RESULTS.STATUS.in(ACCEPTED))
                        .orderBy(CLEAN_RESULTS.CREATED_AT.desc())
                        .fetch(row -> new Entity(EntityKind.CLEAN_RESULT, row.value1()));
            default -> List.of();
        };
    }

    private Optional<Entity> parent(Entity entity) {
        return switch (entity.kind()) {
            case CLEAN_RESULT ->
                db.select(CLEAN_RESULTS.EXPERIMENT_ID)
                        .from(CLEAN_RESULTS)
                        .where(CLEAN_RESULTS.ID.eq(entity.id()), CLEAN_RESULTS.STATUS.in(ACCEPTED))
                        .fetchOptional(CLEAN_RESULTS.EXPERIMENT_ID)
                        .map(Entity::experiment);
            case EXPERIMENT ->
                db.select(EXPERIMENTS.PROJECT_ID)
                        .from(EXPERIMENTS)
                        .where(EXPERIMENTS.ID.eq(entity.id()))
                        .fetchOptional(EXPERIMENTS.PROJECT_ID)
                        .map(id -> new Entity(EntityKind.PROJECT, id));
            case PROJECT_NARRATIVE ->
                db.select(PROJECT_NARRATIVES.PROJECT_ID)
                        .from(PROJECT_NARRATIVES)
                        .where(PROJECT_NARRATIVES.ID.eq(entity.id()), IS_PUBLISHED)
                        .fetchOptional(PROJECT_NARRATIVES.PROJECT_ID)
                        .map(id -> new Entity(EntityKind.PROJECT, id));
            case TODO ->
                db.select(TODOS.PROJECT_ID)
                        .from(TODOS)
                        .where(TODOS.ID.eq(entity.id()))
                        .fetchOptional(TODOS.PROJECT_ID)
                        .map(id -> new Entity(EntityKind.PROJECT, id));
            default -> Optional.empty();
        };
    }
}

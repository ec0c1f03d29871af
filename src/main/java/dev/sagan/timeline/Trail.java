package dev.sagan.timeline;

import static dev.sagan.platform.schema.Tables.TRAIL_ENTRIES;

import dev.sagan.platform.Coded;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.springframework.stereotype.Service;

/** Reads what {@link Timeline#explain} wrote. */
@Service
public class Trail {
    /** The action of a step that shares a record or takes it back, which is no work on it. */
    public static final String ACCESS_CHANGED = "Changed who can read it";

    /** Nor is linking it to another. */
    public static final String LINKS_CHANGED = "Changed its links";

    public record Step(
            UUID id,
            EntityKind entityKind,
            UUID entityId,
            String action,
            String why,
            String actorKind,
            Instant createdAt) {
        public Entity entity() {
            return new Entity(entityKind, entityId);
        }
    }

    private final DSLContext db;

    Trail(DSLContext db) {
        this.db = db;
    }

    /** Newest first. {@code until} itself is left out. */
    public List<Step> between(Instant from, Instant until, int limit, int offset) {
        return db.selectFrom(TRAIL_ENTRIES)
                .where(TRAIL_ENTRIES.CREATED_AT.ge(from), TRAIL_ENTRIES.CREATED_AT.lt(until))
                .orderBy(TRAIL_ENTRIES.CREATED_AT.desc(), TRAIL_ENTRIES.ID)
                .limit(limit)
                .offset(offset)
                .fetch(row -> new Step(
                        row.getId(),
                        Coded.parse(EntityKind.class, row.getEntityKind()),
                        row.getEntityId(),
                        row.getAction(),
                        row.getWhy(),
                        row.getActorKind(),
                        row.getCreatedAt()));
    }

    /** The records of this kind that anything was done to, in the order of the first thing done. */
    public List<UUID> touched(EntityKind kind, Instant from, Instant until) {
        return db.select(TRAIL_ENTRIES.ENTITY_ID)
                .from(TRAIL_ENTRIES)
                .where(
                        TRAIL_ENTRIES.ENTITY_KIND.eq(kind.code()),
                        TRAIL_ENTRIES.ACTION.notIn(ACCESS_CHANGED, LINKS_CHANGED),
                        TRAIL_ENTRIES.CREATED_AT.ge(from),
                        TRAIL_ENTRIES.CREATED_AT.lt(until))
                .groupBy(TRAIL_ENTRIES.ENTITY_ID)
                .orderBy(DSL.min(TRAIL_ENTRIES.CREATED_AT))
                .fetch(TRAIL_ENTRIES.ENTITY_ID);
    }
}

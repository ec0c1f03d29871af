package dev.sagan.search;

import static dev.sagan.platform.schema.Tables.PROJECTS;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.springframework.stereotype.Component;

/** Turns a {@link Filter} into SQL on {@code search.documents}. */
@Component
class Conditions {
    private final DSLContext db;
    private final RecordKinds kinds;

    Conditions(DSLContext db, RecordKinds kinds) {
        this.db = db;
        this.kinds = kinds;
    }

    Condition of(Filter filter) {
        List<Condition> all = new ArrayList<>();
        if (!filter.kinds().isEmpty()) {
            all.add(among(
                    "kind",
                    filter.kinds().stream().map(name -> kinds.named(name).code())));
        }
        if (!filter.projects().isEmpty()) {
            all.add(DSL.condition("project_id = any(?)", (Object)
                    filter.projects().stream().map(this::project).toArray(UUID[]::new)));
        }
        if (!filter.statuses().isEmpty()) {
            all.add(among("status", filter.statuses().stream()));
        }
        if (!filter.outcomes().isEmpty()) {
            all.add(among("outcome", filter.outcomes().stream().map(Outcome::code)));
        }
        if (!filter.tags().isEmpty()) {
            all.add(DSL.condition("tags @> ?::text[]", (Object) filter.tags().toArray(String[]::new)));
        }
        Field<Instant> updatedAt = DSL.field(DSL.name("updated_at"), Instant.class);
        if (filter.after() != null) {
            all.add(updatedAt.ge(filter.after().atStartOfDay(ZoneOffset.UTC).toInstant()));
        }
        if (filter.before() != null) {
            all.add(updatedAt.lt(filter.before().atStartOfDay(ZoneOffset.UTC).toInstant()));
        }
        return DSL.and(all).and(DSL.trueCondition());
    }

    private static Condition among(String column, Stream<String> values) {
        return DSL.field(DSL.name(column), String.class).in(values.toList());
    }

    private UUID project(String name) {
        return db.select(PROJECTS.ID)
                .from(PROJECTS)
                .where(PROJECTS.SLUG.eq(name).or(PROJECTS.ID.cast(String.class).eq(name)))
                .limit(1)
                .fetchOptional(PROJECTS.ID)
                .orElseThrow(() ->
                        Refusal.invalid("There is no project \"" + Texts.cut(name, 60) + "\". Name it by its slug."));
    }
}

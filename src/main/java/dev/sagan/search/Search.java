package dev.sagan.search;

import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.DAILY_LOG_ENTRIES;
import static dev.sagan.platform.schema.Tables.EXPERIMENTS;
import static dev.sagan.platform.schema.Tables.PROJECTS;
import static dev.sagan.platform.schema.Tables.RETRACTIONS;
import static dev.sagan.platform.schema.Tables.TODOS;
import static dev.sagan.platform.schema.Tables.WEEKLY_DIGESTS;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Texts;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.springframework.stereotype.Service;

@Service
public class Search {
    private static final int LONGEST_QUERY = 200;
    private static final Pattern SPACES = Pattern.compile("\\s+", Pattern.UNICODE_CHARACTER_CLASS);
    private static final Field<String> KIND = DSL.field(DSL.name("kind"), String.class);
    private static final Field<UUID> ID = DSL.field(DSL.name("id"), UUID.class);
    private static final Field<String> MARKER = DSL.field(DSL.name("marker"), String.class);
    private static final Field<String> TITLE = DSL.field(DSL.name("title"), String.class);
    private static final Field<Instant> UPDATED_AT = DSL.field(DSL.name("updated_at"), Instant.class);

    private final DSLContext db;

    Search(DSLContext db) {
        this.db = db;
    }

    /** Records whose number and title hold every word: the one with that very number first, then the last updated. */
    public List<Hit> find(String query, Predicate<Entity> readable, int limit) {
        String text = SPACES.matcher(Texts.storable(query)).replaceAll(" ").strip();
        if (text.isEmpty() || text.length() > LONGEST_QUERY) {
            return List.of();
        }
        Field<String> name = MARKER.concat(" ").concat(TITLE);
        Condition numbered = MARKER.equalIgnoreCase(text).or(MARKER.eq("#" + text));
        return db
                .select(KIND, ID, MARKER, TITLE)
                .from(records())
                .where(SPACES.splitAsStream(text).map(name::containsIgnoreCase).toList())
                .orderBy(DSL.field(numbered).desc(), UPDATED_AT.desc(), ID)
                .fetch(row -> new Hit(
                        new Entity(Coded.parse(EntityKind.class, row.value1()), row.value2()),
                        row.value3(),
                        row.value4()))
                .stream()
                .filter(hit -> readable.test(hit.entity()))
                .limit(limit)
                .toList();
    }

    private static Table<?> records() {
        Field<String> retracted = DSL.when(
                        DSL.exists(DSL.selectOne()
                                .from(RETRACTIONS)
                                .where(RETRACTIONS.CLEAN_RESULT_ID.eq(CLEAN_RESULTS.ID))),
                        "Retracted: ")
                .otherwise("");
        return DSL.select(
                        kind(EntityKind.EXPERIMENT),
                        EXPERIMENTS.ID,
                        DSL.inline("#").concat(EXPERIMENTS.NUMBER),
                        EXPERIMENTS.TITLE,
                        EXPERIMENTS.UPDATED_AT)
                .from(EXPERIMENTS)
                .unionAll(DSL.select(
                                kind(EntityKind.TODO),
                                TODOS.ID,
                                DSL.inline("T").concat(TODOS.NUMBER),
                                TODOS.TEXT,
                                TODOS.UPDATED_AT)
                        .from(TODOS))
                .unionAll(DSL.select(
                                kind(EntityKind.CLEAN_RESULT),
                                CLEAN_RESULTS.ID,
                                DSL.inline(""),
                                retracted.concat(CLEAN_RESULTS.TITLE),
                                CLEAN_RESULTS.UPDATED_AT)
                        .from(CLEAN_RESULTS))
                .unionAll(DSL.select(
                                kind(EntityKind.PROJECT),
                                PROJECTS.ID,
                                DSL.inline(""),
                                PROJECTS.TITLE,
                                PROJECTS.UPDATED_AT)
                        .from(PROJECTS))
                .unionAll(DSL.select(
                                kind(EntityKind.DAILY_LOG_ENTRY),
                                DAILY_LOG_ENTRIES.ID,
                                DAILY_LOG_ENTRIES.DAY.cast(String.class),
                                DAILY_LOG_ENTRIES.BODY_MD,
                                DAILY_LOG_ENTRIES.UPDATED_AT)
                        .from(DAILY_LOG_ENTRIES)
                        .where(
                                DAILY_LOG_ENTRIES.ARCHIVED_AT.isNull(),
                                DAILY_LOG_ENTRIES.AUTHOR_KIND.ne(Actor.SYSTEM.kind())))
                .unionAll(DSL.select(
                                kind(EntityKind.WEEKLY_DIGEST),
                                WEEKLY_DIGESTS.ID,
                                WEEKLY_DIGESTS.WEEK_START.cast(String.class),
                                DSL.inline("Weekly digest"),
                                WEEKLY_DIGESTS.UPDATED_AT)
                        .from(WEEKLY_DIGESTS))
                .asTable("records", "kind", "id", "marker", "title", "updated_at");
    }

    private static Field<String> kind(EntityKind kind) {
        return DSL.inline(kind.code());
    }
}

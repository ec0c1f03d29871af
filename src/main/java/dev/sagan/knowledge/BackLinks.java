package dev.sagan.knowledge;

import static dev.sagan.platform.schema.Tables.BELIEFS;
import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.COMMENTS;
import static dev.sagan.platform.schema.Tables.DAILY_LOG_ENTRIES;
import static dev.sagan.platform.schema.Tables.EXPERIMENTS;
import static dev.sagan.platform.schema.Tables.PLAN_VERSIONS;
import static dev.sagan.platform.schema.Tables.PROJECTS;
import static dev.sagan.platform.schema.Tables.PROJECT_NARRATIVES;
import static dev.sagan.platform.schema.Tables.TODOS;

import dev.sagan.platform.Coded;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.TableField;
import org.jooq.impl.DSL;
import org.springframework.stereotype.Component;

/** Finds who writes "#123". It reads the texts as they now are, so a back-link goes when its mention does. */
@Component
class BackLinks {

    /** Of each kind of text. An experiment that everything cites would otherwise read them all. */
    private static final int MOST = 100;

    private final DSLContext db;
    private final RecordNames names;

    BackLinks(DSLContext db, RecordNames names) {
        this.db = db;
        this.names = names;
    }

    /** The experiments that a record's text or plan mentions. */
    List<Entity> mentionedBy(Entity record) {
        return db.select(EXPERIMENTS.ID)
                .from(EXPERIMENTS)
                .where(
                        EXPERIMENTS.NUMBER.in(
                                numbersIn(record).stream().limit(MOST).toList()),
                        EXPERIMENTS.ID.ne(record.id()))
                .orderBy(EXPERIMENTS.NUMBER)
                .fetch(row -> Entity.experiment(row.value1()));
    }

    /** The records whose text or plan mentions the experiment. */
    List<Entity> mentioning(int number) {
        return Stream.of(
                        candidates(EntityKind.BELIEF, BELIEFS.ID, mayMention(number, BeliefRows.texts())),
                        candidates(
                                EntityKind.EXPERIMENT,
                                EXPERIMENTS.ID,
                                mayMention(
                                        number, List.of(EXPERIMENTS.TITLE, EXPERIMENTS.BODY, EXPERIMENTS.HYPOTHESIS))),
                        candidates(
                                EntityKind.EXPERIMENT,
                                PLAN_VERSIONS.EXPERIMENT_ID,
                                mayMention(number, List.of(PLAN_VERSIONS.MARKDOWN))),
                        candidates(
                                EntityKind.CLEAN_RESULT,
                                CLEAN_RESULTS.ID,
                                mayMention(
                                        number,
                                        List.of(CLEAN_RESULTS.TITLE, CLEAN_RESULTS.CLAIM, CLEAN_RESULTS.BODY_MD))),
                        candidates(
                                EntityKind.TODO,
                                TODOS.ID,
                                mayMention(number, List.of(TODOS.TEXT, TODOS.BODY_MD, TODOS.PLAN_MD))),
                        candidates(
                                EntityKind.PROJECT_NARRATIVE,
                                PROJECT_NARRATIVES.ID,
                                mayMention(number, List.of(PROJECT_NARRATIVES.BODY_MD))),
                        candidates(EntityKind.PROJECT, PROJECTS.ID, mayMention(number, List.of(PROJECTS.SUMMARY_MD))),
                        candidates(
                                EntityKind.DAILY_LOG_ENTRY,
                                DAILY_LOG_ENTRIES.ID,
                                mayMention(number, List.of(DAILY_LOG_ENTRIES.BODY_MD))
                                        .and(DAILY_LOG_ENTRIES.ARCHIVED_AT.isNull())))
                .flatMap(List::stream)
                .distinct()
                .filter(candidate -> numbersIn(candidate).contains(number))
                .toList();
    }

    /** The records on which a comment mentions the experiment. */
    List<Entity> discussing(int number) {
        return db
                .select(COMMENTS.ENTITY_KIND, COMMENTS.ENTITY_ID, COMMENTS.BODY)
                .from(COMMENTS)
                .where(mayMention(number, List.of(COMMENTS.BODY)))
                .orderBy(COMMENTS.POSITION.desc())
                .limit(MOST)
                .fetch()
                .stream()
                .filter(row -> NumberMentions.in(row.value3()).contains(number))
                .map(row -> new Entity(Coded.parse(EntityKind.class, row.value1()), row.value2()))
                .distinct()
                .toList();
    }

    private Set<Integer> numbersIn(Entity record) {
        return names.topic(record).stream()
                .flatMap(topic -> Stream.of(topic.text(), topic.plan()))
                .flatMap(text -> NumberMentions.in(text).stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private List<Entity> candidates(EntityKind kind, TableField<?, UUID> id, Condition mayMention) {
        return db.selectDistinct(id)
                .from(id.getTable())
                .where(mayMention)
                .orderBy(id)
                .limit(MOST)
                .fetch(row -> new Entity(kind, row.value1()));
    }

    /** The columns of the large tables have an index on this function. */
    private static Condition mayMention(int number, List<? extends Field<String>> texts) {
        return DSL.or(texts.stream()
                .map(text -> DSL.condition("mentioned_numbers({0}) @> array[{1}]", text, DSL.val(number)))
                .toList());
    }
}

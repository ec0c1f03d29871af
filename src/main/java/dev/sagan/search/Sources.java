package dev.sagan.search;

import static dev.sagan.platform.schema.Tables.AGENT_RUNS;
import static dev.sagan.platform.schema.Tables.CHATS;
import static dev.sagan.platform.schema.Tables.CHAT_MESSAGES;
import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.DAILY_LOG_ENTRIES;
import static dev.sagan.platform.schema.Tables.DELIVERIES;
import static dev.sagan.platform.schema.Tables.EXPERIMENTS;
import static dev.sagan.platform.schema.Tables.METRIC_RUNS;
import static dev.sagan.platform.schema.Tables.PROJECTS;
import static dev.sagan.platform.schema.Tables.PUBLISHED_ARTIFACTS;
import static dev.sagan.platform.schema.Tables.REQUESTED_RUNS;
import static dev.sagan.platform.schema.Tables.RETRACTIONS;
import static dev.sagan.platform.schema.Tables.TODOS;
import static dev.sagan.platform.schema.Tables.WEEKLY_DIGESTS;

import dev.sagan.platform.Texts;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The kinds of record that take one query to read. */
@Configuration(proxyBeanMethods = false)
class Sources {
    private static final int LONGEST_EXCERPT = 120;
    private static final Field<String> AGENTS_REPLY = DSL.jsonbGetAttributeAsText(AGENT_RUNS.ANSWER, "report");

    private final DSLContext db;

    Sources(DSLContext db) {
        this.db = db;
    }

    @Bean
    Searchable searchableProjects() {
        return Searchable.of(
                RecordKind.of(EntityKind.PROJECT, "Project"),
                ids -> db.selectFrom(PROJECTS)
                        .where(PROJECTS.ID.in(ids))
                        .fetch(row -> Document.of(
                                        row.getId(), row.getTitle(), "/e/project/" + row.getId(), row.getUpdatedAt())
                                .project(row.getId())
                                .status(row.getStatus())
                                .summary("Summary", row.getSummaryMd())
                                .detail("Slug", row.getSlug())
                                .build()));
    }

    @Bean
    Searchable searchableResults() {
        return Searchable.of(
                RecordKind.of(EntityKind.CLEAN_RESULT, "Result"),
                ids -> db.select(
                                CLEAN_RESULTS.ID,
                                CLEAN_RESULTS.TITLE,
                                CLEAN_RESULTS.CLAIM,
                                CLEAN_RESULTS.BODY_MD,
                                CLEAN_RESULTS.STATUS,
                                CLEAN_RESULTS.EXPERIMENT_ID,
                                CLEAN_RESULTS.UPDATED_AT,
                                EXPERIMENTS.PROJECT_ID,
                                RETRACTIONS.REASON)
                        .from(CLEAN_RESULTS)
                        .leftJoin(EXPERIMENTS)
                        .on(EXPERIMENTS.ID.eq(CLEAN_RESULTS.EXPERIMENT_ID))
                        .leftJoin(RETRACTIONS)
                        .on(RETRACTIONS.CLEAN_RESULT_ID.eq(CLEAN_RESULTS.ID))
                        .where(CLEAN_RESULTS.ID.in(ids))
                        .fetch(row -> {
                            UUID id = row.get(CLEAN_RESULTS.ID);
                            boolean retracted = row.get(RETRACTIONS.REASON) != null;
                            String title = (retracted ? "Retracted: " : "") + row.get(CLEAN_RESULTS.TITLE);
                            return Document.of(id, title, "/clean-results/" + id, row.get(CLEAN_RESULTS.UPDATED_AT))
                                    .project(row.get(EXPERIMENTS.PROJECT_ID))
                                    .within(row.get(CLEAN_RESULTS.EXPERIMENT_ID))
                                    .status(retracted ? "retracted" : row.get(CLEAN_RESULTS.STATUS))
                                    .summary("Claim", row.get(CLEAN_RESULTS.CLAIM))
                                    .detail("Retraction", row.get(RETRACTIONS.REASON))
                                    .detail("Write-up", row.get(CLEAN_RESULTS.BODY_MD))
                                    .build();
                        }));
    }

    @Bean
    Searchable searchableTasks() {
        Field<String> report = DSL.field(DSL.select(DELIVERIES.REPORT)
                .from(DELIVERIES)
                .where(DELIVERIES.SCOPE_ID.eq(TODOS.ID))
                .orderBy(DELIVERIES.POSITION.desc())
                .limit(1));
        return Searchable.of(
                RecordKind.of(EntityKind.TODO, "Task"),
                ids -> db.select(TODOS.fields())
                        .select(report)
                        .from(TODOS)
                        .where(TODOS.ID.in(ids))
                        .fetch(row -> Document.of(
                                        row.get(TODOS.ID),
                                        row.get(TODOS.TEXT),
                                        "/e/todo/" + row.get(TODOS.ID),
                                        row.get(TODOS.UPDATED_AT))
                                .marker("T" + row.get(TODOS.NUMBER))
                                .project(row.get(TODOS.PROJECT_ID))
                                .status(row.get(TODOS.STATUS))
                                .summary("Details", row.get(TODOS.BODY_MD))
                                .detail("Note", row.get(TODOS.OWNER_NOTE))
                                .passage(Passage.Weight.DETAIL, "Plan", "plan", row.get(TODOS.PLAN_MD))
                                .passage(Passage.Weight.REMARK, "Report", "", row.get(report))
                                .build()));
    }

    /** Sagan's own entries only announce results, which are found as themselves. */
    @Bean
    Searchable searchableLogEntries() {
        return Searchable.of(
                RecordKind.of(EntityKind.DAILY_LOG_ENTRY, "Log entry"),
                ids -> db.selectFrom(DAILY_LOG_ENTRIES)
                        .where(
                                DAILY_LOG_ENTRIES.ID.in(ids),
                                DAILY_LOG_ENTRIES.ARCHIVED_AT.isNull(),
                                DAILY_LOG_ENTRIES.AUTHOR_KIND.ne(Actor.SYSTEM.kind()))
                        .fetch(row -> excerpted(
                                        row.getId(),
                                        row.getBodyMd(),
                                        "/today/" + row.getDay() + "#entry-" + row.getId(),
                                        row.getUpdatedAt())
                                .marker(row.getDay().toString())
                                .build()));
    }

    @Bean
    Searchable searchableDigests() {
        return Searchable.of(
                RecordKind.of(EntityKind.WEEKLY_DIGEST, "Digest"),
                ids -> db.selectFrom(WEEKLY_DIGESTS)
                        .where(WEEKLY_DIGESTS.ID.in(ids))
                        .fetch(row -> Document.of(
                                        row.getId(), "Weekly digest", "/digests/" + row.getId(), row.getUpdatedAt())
                                .marker(row.getWeekStart().toString())
                                .detail("Digest", row.getBodyMd())
                                .build()));
    }

    @Bean
    Searchable searchableChats() {
        return Searchable.of(
                new RecordKind("chat", "Chat"),
                ids -> db.selectFrom(CHATS)
                        .where(CHATS.ID.in(ids), CHATS.TITLE.isNotNull())
                        .fetch(row -> {
                            Document.Builder chat = Document.of(
                                            row.getId(), row.getTitle(), "/chat/" + row.getId(), row.getUpdatedAt())
                                    .project(row.getProjectId())
                                    .status(row.getArchived() ? "archived" : null);
                            db.select(CHAT_MESSAGES.BODY, AGENTS_REPLY)
                                    .from(CHAT_MESSAGES)
                                    .join(AGENT_RUNS)
                                    .on(AGENT_RUNS.ID.eq(CHAT_MESSAGES.AGENT_RUN_ID))
                                    .where(CHAT_MESSAGES.CHAT_ID.eq(row.getId()))
                                    .orderBy(CHAT_MESSAGES.POSITION)
                                    .forEach(exchange -> chat.detail("Message", exchange.value1())
                                            .detail("Reply", exchange.value2()));
                            return chat.build();
                        }));
    }

    /** What the owner asked an agent outside any task or chat. */
    @Bean
    Searchable searchableQuestions() {
        return Searchable.of(
                RecordKind.of(EntityKind.AGENT_RUN, "Question"),
                ids -> db.select(
                                AGENT_RUNS.ID,
                                REQUESTED_RUNS.REQUEST,
                                AGENT_RUNS.UPDATED_AT,
                                AGENT_RUNS.PROJECT_ID,
                                AGENTS_REPLY)
                        .from(REQUESTED_RUNS)
                        .join(AGENT_RUNS)
                        .on(AGENT_RUNS.ID.eq(REQUESTED_RUNS.AGENT_RUN_ID))
                        .where(AGENT_RUNS.ID.in(ids), REQUESTED_RUNS.TODO_ID.isNull())
                        .fetch(row -> excerpted(row.value1(), row.value2(), "/agent/" + row.value1(), row.value3())
                                .project(row.value4())
                                .detail("Answer", row.value5())
                                .build()));
    }

    @Bean
    Searchable searchablePublishedPages() {
        return Searchable.of(
                new RecordKind("published_artifact", "Published page"),
                ids -> db.selectFrom(PUBLISHED_ARTIFACTS)
                        .where(PUBLISHED_ARTIFACTS.ID.in(ids))
                        .fetch(row -> Document.of(
                                        row.getId(), row.getTitle(), "/artifact/" + row.getSlug(), row.getUpdatedAt())
                                .summary("Summary", row.getSummary())
                                .detail("Page", row.getBodyMd())
                                .build()));
    }

    @Bean
    Searchable searchableMetricRuns() {
        Field<String> name =
                DSL.coalesce(DSL.jsonbGetAttributeAsText(METRIC_RUNS.TAGS, "mlflow.runName"), "Unnamed run");
        Field<String> params = DSL.field(
                "(select string_agg(key || '=' || value, ' ') from jsonb_each_text({0} || {1}))",
                String.class, METRIC_RUNS.VARIABLES, METRIC_RUNS.PARAMS);
        Field<Instant> started =
                DSL.field("to_timestamp(least(greatest({0} / 1000, 0), 1e10))", Instant.class, METRIC_RUNS.START_TIME);
        return Searchable.of(
                new RecordKind("metric_run", "Metric run"),
                ids -> db.select(METRIC_RUNS.ID, name, started, params)
                        .from(METRIC_RUNS)
                        .where(METRIC_RUNS.ID.in(ids), METRIC_RUNS.DELETED.isFalse())
                        .fetch(row -> Document.of(
                                        row.value1(), row.value2(), "/metrics/runs/" + row.value1(), row.value3())
                                .detail("Params", row.value4())
                                .build()));
    }

    /** For a record that has a text and no title. */
    private static Document.Builder excerpted(UUID id, String markdown, String href, Instant updatedAt) {
        String text = PlainText.of(markdown);
        return Document.of(id, Texts.cut(text, LONGEST_EXCERPT), href, updatedAt)
                .summary("Text", text.length() > LONGEST_EXCERPT ? markdown : null);
    }
}

package dev.sagan.search;

import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** An experiment, with its latest plan, its outputs' names and what came of it. */
@Component
class ExperimentSource implements Searchable {
    private static final int MOST_OUTPUTS = 500;

    private final DSLContext db;

    ExperimentSource(DSLContext db) {
        this.db = db;
    }

    @Override
    public RecordKind kind() {
        return RecordKind.of(EntityKind.EXPERIMENT, "Experiment");
    }

    @Override
    public List<Document> read(Collection<UUID> ids) {
        return db.fetch("""
                select experiment.id, number, project_id, experiment.title, body, hypothesis, config_yaml, tags, experiment.status,
                       experiment.updated_at, result.title as result, result.claim, result.body_md, result.retracted,
                       (select markdown from plan_versions where experiment_id = experiment.id order by version desc limit 1) as plan,
                       (select string_agg(text, ' ' order by number) from questions where experiment_id = experiment.id) as questions,
                       (select string_agg(answer ->> 0, ' ') from jsonb_path_query(plan_json, '$.answers.*') answer) as answers,
                       (select string_agg(notes_md, ' ' order by position) from runs where experiment_id = experiment.id) as notes,
                       (select string_agg(path, ' ') from (select distinct path from artifacts where experiment_id = experiment.id
                                                           order by path limit ?) paths) as outputs,
                       (select report from deliveries where scope_id = experiment.id order by position desc limit 1) as report,
                       run.classification, array(select verdict from verdicts where run_id = run.id) as verdicts
                from experiments experiment
                left join lateral (
                    select title, claim, body_md,
                           exists (select from retractions where clean_result_id = clean_results.id) as retracted
                    from clean_results where experiment_id = experiment.id order by created_at desc limit 1) result on true
                left join lateral (
                    select id, classification from runs
                    where experiment_id = experiment.id
                      and (classification in ('useful', 'not_useful') or exists (select from verdicts where run_id = runs.id))
                    order by position desc limit 1) run on true
                where experiment.id = any(?)""", MOST_OUTPUTS, ids.toArray(UUID[]::new)).map(ExperimentSource::document);
    }

    private static Document document(Record row) {
        Function<String, @Nullable String> text = column -> row.get(column, String.class);
        UUID id = row.get("id", UUID.class);
        Outcome outcome = outcome(
                Set.copyOf(List.of(row.get("verdicts", String[].class))),
                text.apply("classification"),
                Boolean.TRUE.equals(row.get("retracted")));
        return Document.of(
                        id, row.get("title", String.class), "/e/experiment/" + id, row.get("updated_at", Instant.class))
                .marker("#" + row.get("number"))
                .project(row.get("project_id", UUID.class))
                .status(text.apply("status"))
                .outcome(outcome, text.apply("result"))
                .summary("Hypothesis", text.apply("hypothesis"))
                .summary("Result", text.apply("claim"))
                .summary("Idea", text.apply("body"))
                .tags(List.of(row.get("tags", String[].class)))
                .passage(Passage.Weight.DETAIL, "Plan", "plan", text.apply("plan"))
                .detail("Write-up", text.apply("body_md"))
                .detail("Questions", text.apply("questions"))
                .detail("Answers", text.apply("answers"))
                .detail("Config", text.apply("config_yaml"))
                .detail("Run notes", text.apply("notes"))
                .detail("Outputs", text.apply("outputs"))
                .passage(Passage.Weight.REMARK, "Report", "", text.apply("report"))
                .build();
    }

    static @Nullable Outcome outcome(Set<String> verdicts, @Nullable String classification, boolean retracted) {
        if (retracted) {
            return Outcome.RETRACTED;
        }
        if (verdicts.contains("supported")) {
            return verdicts.size() == 1 ? Outcome.SUPPORTED : Outcome.MIXED;
        }
        if (verdicts.equals(Set.of("uninterpretable"))) {
            return Outcome.UNINTERPRETABLE;
        }
        return !verdicts.isEmpty() || "not_useful".equals(classification) ? Outcome.NOTHING : null;
    }
}

package dev.sagan.search;

import static dev.sagan.platform.schema.Tables.EXPERIMENTS;
import static dev.sagan.platform.schema.Tables.PLAN_VERSIONS;
import static dev.sagan.platform.schema.Tables.RUNS;
import static dev.sagan.platform.schema.Tables.TODOS;
import static dev.sagan.testing.TestServer.service;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Sha256;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.NewEvent;
import dev.sagan.timeline.Timeline;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoDetails;
import dev.sagan.todos.TodoStatus;
import dev.sagan.todos.Todos;
import dev.sagan.workflow.Lab;
import dev.sagan.workflow.Records;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.RandomStringUtils;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SearchTest {
    /** Every record and query has it, so that other tests' records are not found. */
    private final String word = newWord();

    private final DSLContext db = service(DSLContext.class);

    @Test
    void everyWordMustBeThereInAnyFormAndATitleCountsMost() {
        Experiment inPlan = file("Third", "Nothing of note.");
        plan(inPlan, "## Setup\nWe **regularize** each probe.");
        file("First: regularized probes", null);
        file("Second", "Probing with regularization.");
        file("Unrelated probes", null);

        List<Hit> hits = find("PROBE\u00a0 regularizing").hits();

        assertThat(hits)
                .map(hit -> hit.found().title())
                .containsExactly(titled("First: regularized probes"), titled("Second"), titled("Third"));
        assertThat(shown(hits.getFirst().title())).isEqualTo("First: [regularized] [probes] [" + word + "]");
        assertThat(shown(hits.getLast().snippet().text())).isEqualTo("Setup We [regularize] each [probe].");
        assertThat(titles("probes regulariza")).hasSize(3);
    }

    @Test
    void slipsAreCorrectedUnlessQuoted() {
        file("Sycophancy under LoRA", "A transformer of the Schrödinger kind.");

        assertThat(find("sycophnacy lroa").corrections())
                .containsEntry("sycophnacy", "sycophancy")
                .containsEntry("lroa", "lora");
        assertThat(List.of("sicophansy", "lroa", "sformer", "schrodinger", "SCHRO\u0308DINGER", "ＬｏＲＡ"))
                .allSatisfy(query -> assertThat(titles(query)).as(query).hasSize(1));
        assertThat(find("lora").corrections()).isEmpty();
        assertThat(titles("\"sycophnacy\"")).isEmpty();
        assertThat(titles("zebra")).isEmpty();
    }

    @Test
    void phrasesAreExactAndAMinusLeavesOut() {
        file("One", "The gain was not significant at learning-rate 3e-4.");
        file("Two", "Not surprising: a significant rate of learning.");

        assertThat(titles("“not significant”")).containsExactly(titled("One"));
        assertThat(titles("\"learning rate")).containsExactly(titled("One"));
        assertThat(titles("significant -gain")).containsExactly(titled("Two"));
        assertThat(titles("3e-4")).containsExactly(titled("One"));
        assertThat(List.of("'", "\\", "a:*", "!(x|y)&", "%_", "{0} ?", "\"\"", "-\"", "\0", "\ud83d", "the", "<->"))
                .allSatisfy(query ->
                        assertThat(search(query, 5, 0).hits()).as(query).hasSizeLessThanOrEqualTo(5));
    }

    @Test
    void aNumberFindsItsRecordFirst() {
        Experiment experiment = file("Named", null);
        file("Repeats #" + experiment.number(), null);
        Todo task =
                service(Todos.class).create(TodoDetails.of("Tidy " + word, null, null), TodoStatus.INBOX, Lab.OWNER);

        assertThat(search("#" + experiment.number(), 1, 0).hits())
                .map(Hit::href)
                .containsExactly(experiment.href());
        assertThat(search("" + experiment.number(), 1, 0).hits()).map(Hit::href).containsExactly(experiment.href());
        assertThat(search("t" + task.number(), 1, 0).hits()).map(Hit::href).containsExactly(task.href());
    }

    @Test
    void filtersNarrowAndPagesFollowOn() {
        Experiment tagged = file("Tagged", null);
        file("Plain", null);
        service(Todos.class).create(TodoDetails.of(titled("Chore"), null, null), TodoStatus.INBOX, Lab.OWNER);
        db.update(EXPERIMENTS)
                .set(EXPERIMENTS.TAGS, new String[] {"Big Model", word})
                .set(EXPERIMENTS.STATUS, "done_experiment")
                .set(EXPERIMENTS.UPDATED_AT, Instant.parse("2020-03-05T10:00:00Z"))
                .where(EXPERIMENTS.ID.eq(tagged.id()))
                .execute();

        assertThat(titles("kind:tasks")).containsExactly(titled("Chore"));
        assertThat(List.of("tag:\"big model\"", "status:done-experiment,blocked", "after:2020-03-05 before:2020-03-06"))
                .allSatisfy(query -> assertThat(titles(query)).as(query).containsExactly(titled("Tagged")));
        assertThat(search("tag:" + word, 5, 0).hits()).hasSize(1);
        assertThat(search(word, 2, 0).more()).isTrue();
        assertThat(Stream.concat(search(word, 2, 0).hits().stream(), search(word, 2, 2).hits().stream()))
                .hasSize(3)
                .doesNotHaveDuplicates();
        assertThatThrownBy(() -> find("kind:banana"))
                .hasMessageContaining("Use one of: ")
                .hasMessageContaining("task");
        assertThatThrownBy(() -> find("after:2026-02-30")).hasMessageContaining("is not a day");
        assertThatThrownBy(() -> find("project:" + word)).hasMessageContaining("There is no project");
    }

    @Test
    void theIndexFollowsWritesThatNoServiceMade() {
        Experiment experiment = file("Walrus", null);
        Todo task =
                service(Todos.class).create(TodoDetails.of(titled("Walrus"), null, null), TodoStatus.INBOX, Lab.OWNER);
        assertThat(titles("walrus")).hasSize(2);

        db.update(EXPERIMENTS)
                .set(EXPERIMENTS.TITLE, titled("Penguin"))
                .where(EXPERIMENTS.ID.eq(experiment.id()))
                .execute();
        db.deleteFrom(TODOS).where(TODOS.ID.eq(task.id())).execute();
        UUID note = service(Timeline.class)
                .post(
                        EntityKind.EXPERIMENT,
                        experiment.id(),
                        NewEvent.of(EventType.NOTE, Lab.OWNER, "Saw an alba\0tross"));

        assertThat(titles("walrus")).isEmpty();
        assertThat(titles("penguin albatross")).hasSize(1);
        assertThat(search("albatross", 100, 0).hits()).map(Hit::href).contains(experiment.href() + "#event-" + note);
    }

    @Test
    void hugeAndOddTextIsFound() {
        Experiment huge = file("Huge", null);
        // More distinct words than one tsvector can hold.
        String hashes = Stream.generate(() -> UUID.randomUUID().toString().replace("-", ""))
                .limit(32_000)
                .collect(joining(" "));
        plan(huge, "Some more of it. ".repeat(30_000) + "x".repeat(5000) + " The potoroo sleeps here. " + hashes);
        file("Markup", "<style>.wombat{color:red}</style><div class=\"wombat\"><p>Caf&eacute;</p><p>numbat</p></div>");
        file("Scripts", "我们研究了大语言模型的对齐问题。モデルの評価、언어 모델을 평가 results/lora_r8.json");

        assertThat(shown(find("\"potoroo sleeps\"").hits().getFirst().snippet().text()))
                .contains("[potoroo] [sleeps]")
                .hasSizeLessThan(300);
        assertThat(shown(find("cafe").hits().getFirst().snippet().text())).isEqualTo("[Café] numbat");
        assertThat(titles("wombat")).isEmpty();
        assertThat(shown(find("语言模型").hits().getFirst().snippet().text())).contains("大[语言模型]的");
        assertThat(List.of("题", "齐", "\"对齐问题\"", "モデル", "모델", "lora_r8.json", "r8"))
                .allSatisfy(query -> assertThat(titles(query)).as(query).containsExactly(titled("Scripts")));
        assertThat(titles("模言")).isEmpty();
    }

    @Test
    void anEarlierExperimentThatFoundNothingKeepsItsPlaceAmongCloserOnes() {
        String subject = word + " " + newWord() + " " + newWord();
        Experiment nothing = file(subject + " with longer warmup in small models", null);
        db.insertInto(RUNS)
                .set(RUNS.ID, UUID.randomUUID())
                .set(RUNS.EXPERIMENT_ID, nothing.id())
                .set(RUNS.CLASSIFICATION, "not_useful")
                .execute();
        IntStream.range(0, 6).forEach(copy -> file(subject, null));
        Experiment idea = file(subject, null);

        List<Alike> earlier = service(EarlierExperiments.class).like(subject, null, idea.id());

        assertThat(earlier).hasSize(6).noneMatch(alike -> alike.found().id().equals(idea.id()));
        assertThat(earlier.getFirst().score()).isGreaterThan(0.99);
        assertThat(earlier.getLast().found().outcome()).isEqualTo(Outcome.NOTHING);
        assertThat(earlier.getLast().sharedWords()).containsExactlyInAnyOrder(subject.split(" "));
        assertThat(titles("outcome:nothing")).hasSize(1);
        assertThat(service(EarlierExperiments.class).like(newWord() + " of the", "\0", null))
                .isEmpty();
    }

    @Test
    void anExperimentsOutcomeFollowsItsVerdicts() {
        Map<List<String>, Outcome> expected = Map.of(
                List.of("supported"), Outcome.SUPPORTED,
                List.of("supported", "refuted"), Outcome.MIXED,
                List.of("refuted", "inconclusive"), Outcome.NOTHING,
                List.of("uninterpretable"), Outcome.UNINTERPRETABLE);

        expected.forEach(
                (verdicts, outcome) -> assertThat(ExperimentSource.outcome(Set.copyOf(verdicts), "useful", false))
                        .isEqualTo(outcome));
        assertThat(ExperimentSource.outcome(Set.of("supported"), "useful", true))
                .isEqualTo(Outcome.RETRACTED);
        assertThat(ExperimentSource.outcome(Set.of(), "pending", false)).isNull();
    }

    static String newWord() {
        return RandomStringUtils.insecure().next(12, "bcdfghjkmnpqrtvwxz");
    }

    private String titled(String title) {
        return title + " " + word;
    }

    private Experiment file(String title, @Nullable String body) {
        return service(Records.class).file(Details.of(titled(title), body, null, null), Status.PROPOSED, Lab.OWNER);
    }

    private void plan(Experiment experiment, String markdown) {
        db.insertInto(PLAN_VERSIONS)
                .set(PLAN_VERSIONS.EXPERIMENT_ID, experiment.id())
                .set(PLAN_VERSIONS.VERSION, 1)
                .set(PLAN_VERSIONS.MARKDOWN, markdown)
                .set(PLAN_VERSIONS.SHA256, Sha256.of(markdown))
                .set(PLAN_VERSIONS.AUTHOR_KIND, "owner")
                .execute();
    }

    private static Hits search(String query, int limit, int offset) {
        return service(Search.class).find(query, Filter.NONE, Reader.OWNER, limit, offset);
    }

    private Hits find(String query) {
        return search(word + " " + query, 10, 0);
    }

    private List<String> titles(String query) {
        return find(query).hits().stream().map(hit -> hit.found().title()).toList();
    }

    private static String shown(Marked marked) {
        return marked.pieces().stream()
                .map(piece -> piece.matches() ? "[" + piece.text() + "]" : piece.text())
                .collect(joining());
    }
}

package dev.sagan.web;

import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.cli.TestShell;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.inbox.Errand;
import dev.sagan.inbox.Errands;
import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.BeliefContent;
import dev.sagan.knowledge.BeliefEvidence;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.mcp.ToolClient;
import dev.sagan.platform.Sha256;
import dev.sagan.platform.Texts;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.Retractions;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.FormElement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class BeliefsTest {

    private static final String SCORES = "score\n0.61\n0.64\n0.66\n0.63\n";
    private static final String PLAN = """
            # Is it above chance?
            ## Goal
            Score it.
            ```compute
            command: cp given.csv scores.csv
            outputs: scores.csv
            ```
            ```predictions
            - {id: H1, claim: The score is high, data: scores.csv, value: score, estimate: mean, cluster: row, expect: "> %s"}
            ```
            """;

    private final Visitor visitor = Visitor.signedIn(TestServer.shared());

    @TempDir
    Path folder;

    private TestShell shell;

    @BeforeEach
    void openAShell() {
        shell = TestShell.onSharedServer(folder);
    }

    @Test
    void fromABeliefThroughTwoResultsToARetraction() throws IOException {
        TestRepository repository =
                TestRepository.create(folder.resolve("repo")).write("given.csv", SCORES);
        repository.commit();
        String page = visitor.send(
                "/beliefs/new",
                Map.of(
                        "title",
                        "Probes <b>work</b>",
                        "status",
                        "ACTIVE",
                        "confidence",
                        "MODERATE",
                        "kill_criteria",
                        "A score at chance"));
        Belief belief = service(Beliefs.class).get(UUID.fromString(page.replace("/e/belief/", "")));
        Files.writeString(folder.resolve("plan.md"), PLAN.formatted(0.5));
        Experiment refuting = Lab.approve(Lab.propose(PLAN.formatted(0.9), repository));
        shell.run(
                        "run",
                        folder.resolve("plan.md").toString(),
                        "--repo",
                        repository.folder().toString(),
                        "--yes",
                        "--belief",
                        belief.marker())
                .succeeded();
        Experiment supporting = service(BeliefEvidence.class).testsOf(belief).getFirst();
        assertThat(read(supporting.href()).select("#tested").text()).isEqualTo("Tests " + belief.marker());
        assertThat(inboxOn(belief)).isEmpty();

        confirmAsProposed(belief, supporting);
        CleanResult against = overruleForABeliefNamedLate(belief, refuting);
        retractAndRecover(belief, refuting, against);
        dismissForAnotherBelief(supporting);
    }

    private void confirmAsProposed(Belief belief, Experiment supporting) {
        String page = belief.href();
        CleanResult first = accept(supporting);
        assertThat(inboxOn(belief))
                .singleElement()
                .asString()
                .contains("H1, is supported", "from active to supported, still with moderate");
        assertThat(service(Beliefs.class).get(belief.id()))
                .as("nothing moves unasked")
                .isEqualTo(belief);
        assertThat(read(page).select("#updates").text()).contains("A score at chance");
        sendAsShown(read(page));

        Document supported = read(page);
        assertThat(supported.select("#status").text()).isEqualTo("Supported");
        assertThat(supported.select("h1").text()).isEqualTo("Probes <b>work</b>");
        assertThat(supported.select("#evidence-for .chain").text())
                .contains(
                        "#" + supporting.number(),
                        Texts.shortHash(Lab.seal(supporting).hash()),
                        "scores.csv",
                        Sha256.of(SCORES));
        assertThat(shell.run("belief", "show", belief.marker()).succeeded().out())
                .contains("H1 supported", Sha256.of(SCORES));
        assertThat(inboxOn(belief)).isEmpty();
        assertThat(owner().post("/api/beliefs/" + belief.id() + "/updates/" + first.id() + "/confirm", Map.of())
                        .refusal())
                .isEqualTo("409 wrong_status");
    }

    private CleanResult overruleForABeliefNamedLate(Belief belief, Experiment refuting) {
        CleanResult second = accept(Lab.settled(refuting));
        shell.run("patch", String.valueOf(refuting.number()), "--belief", belief.marker())
                .succeeded();
        assertThat(inboxOn(belief))
                .singleElement()
                .asString()
                .contains("refuted", "to weakened, with low confidence instead of moderate");
        retract(second);
        assertThat(inboxOn(belief)).as("a retracted result implies nothing").isEmpty();
        service(Retractions.class).undo(second.id(), "It was sound", Lab.OWNER);
        shell.run("belief", "confirm", belief.marker(), "--status", "falsified", "--note", "Meets the kill criteria")
                .succeeded();
        assertThat(shell.run("belief", "history", belief.marker())
                        .succeeded()
                        .out()
                        .lines()
                        .findFirst()
                        .orElseThrow())
                .contains("v3", "falsified, low confidence", "Meets the kill criteria");
        return second;
    }

    private void retractAndRecover(Belief belief, Experiment refuting, CleanResult result) {
        String page = belief.href();
        String experiment = String.valueOf(refuting.number());
        shell.run("link", "add", experiment, "contradicts", belief.marker()).succeeded();
        retract(result);
        assertThat(inboxOn(belief))
                .singleElement()
                .asString()
                .contains("This belief rests on the result of #" + refuting.number(), "Wrong split");
        assertThat(read("/beliefs?show=falsified")
                        .select("#belief-" + belief.number())
                        .text())
                .contains("Rests on a retracted result", "1 for, 0 against");
        assertThat(read(page).select(".citing").text()).contains("Wrong split");
        assertThat(shell.run("belief", "list", "--status", "falsified").out())
                .containsPattern(belief.marker() + " .*rests on a retracted result");
        visitor.send(page + "/restore", Map.of("version", 2));
        shell.run("link", "remove", experiment, "contradicts", belief.marker()).succeeded();
        shell.run("link", "remove", refuting.number() + "/result", "contradicts", belief.marker())
                .succeeded();
        assertThat(read(page).select(".citing, #updates")).isEmpty();
        assertThat(read(page).select("#status").text()).isEqualTo("Supported");
    }

    private void dismissForAnotherBelief(Experiment supporting) {
        Experiment third = service(Experiments.class)
                .edit(
                        supporting.id(),
                        details -> details.testing(write("Another").id()));
        shell.run(
                        "belief",
                        "dismiss",
                        service(Beliefs.class).get(third.details().beliefId()).marker())
                .succeeded();
        JsonNode untouched =
                owner().get("/api/beliefs/" + third.details().beliefId()).ok();
        assertThat(List.of(
                        untouched.path("updates").size(),
                        untouched.path("evidence").size(),
                        untouched.at("/belief/version").asInt()))
                .containsExactly(0, 0, 1);
    }

    @Test
    void theRoutesKeepEveryVersionAndRefuseWhatIsWrong() {
        JsonNode made = owner().post(
                        "/api/beliefs", Map.of("title", " A\nclaim ", "currentBelief", "In full", "topic", "probes"))
                .ok()
                .path("belief");
        String path = "/api/beliefs/" + made.path("id").asString();
        assertThat(made.toString())
                .contains(
                        "\"title\":\"A claim\"",
                        "\"status\":\"draft\"",
                        "\"confidence\":\"MODERATE\"",
                        "\"public\":false");

        owner().patch(path, Map.of("status", "active", "topic", "", "counterevidence", "Some", "reason", "Taken up"))
                .ok();
        owner().patch(path, Map.of("status", "active")).ok();

        JsonNode versions = owner().get(path + "/versions").ok().path("versions");
        assertThat(versions.findValuesAsString("status")).containsExactly("active", "draft");
        assertThat(versions.get(0).toString()).contains("\"topic\":null", "In full", "Taken up");
        assertThat(owner().patch(path, Map.of("title", "Late", "baseVersion", 1))
                        .refusal())
                .isEqualTo("409 stale_version");
        assertThat(owner().post("/api/beliefs", Map.of()).text()).contains("needs a title");
        assertThat(TestClient.withoutApproveScope()
                        .patch(path, Map.of("public", true))
                        .refusal())
                .isEqualTo("403 approve_scope_required");
        assertThat(owner().post("/api/experiments", Map.of("title", "A test", "beliefId", UUID.randomUUID()))
                        .text())
                .contains("There is no belief");

        Document stale = Jsoup.parse(visitor.submit(
                        made.path("href").asString() + "/edit",
                        Map.of("title", "Typed at length", "status", "ACTIVE", "confidence", "LOW", "version", 1))
                .text());
        assertThat(stale.select("#refusal").text()).contains("has changed since you read it");
        assertThat(stale.select("[name=title]").val()).isEqualTo("Typed at length");
    }

    @Test
    void anIdeaNamesItsBeliefOnItsFormsAndForTheOwnersAgent() throws IOException {
        Belief belief = write("Zeugmatic probes transfer");
        assertThat(read("/ideas/new?belief=" + belief.id())
                        .select("[name=belief] [selected]")
                        .val())
                .isEqualTo(belief.id().toString());
        String idea = visitor.send("/ideas/new", Map.of("title", "Do they?", "belief", belief.id()));
        assertThat(read(idea).select("#tested")).hasSize(1);
        visitor.send(idea + "/edit", Map.of("title", "Do they?", "belief", ""));
        assertThat(read(idea).select("#tested")).isEmpty();

        try (ToolClient agent = ToolClient.overHttp(TestServer.shared())) {
            int draft = agent.call("draft_belief", Map.of("title", "They do not"))
                    .path("number")
                    .asInt();
            agent.call("file_idea", Map.of("title", "Try it", "belief", draft));
            JsonNode links = agent.call(
                    "link_records", Map.of("from", "b" + draft, "type", "contradicts", "to", belief.marker()));

            assertThat(links.findValuesAsString("relation")).containsExactly("contradicts", "is tested by");
            assertThat(agent.call("get_belief", Map.of("number", belief.number()))
                            .at("/evidence/0")
                            .toString())
                    .contains("against", "They do not");
        }
        Document matches = Jsoup.parse(visitor.submit(
                        idea.replace("/e/", "/links/") + "/new", Map.of("relation", "tests", "other", "zeugmatic"))
                .text());
        assertThat(matches.select("[name=picked]").eachAttr("value"))
                .containsExactly(belief.id().toString());
        visitor.send(
                idea.replace("/e/", "/links/") + "/new",
                Map.of("relation", "tests", "other", "zeugmatic", "picked", belief.id()));
        assertThat(read(belief.href()).select("#tests").text()).contains("Do they?");
    }

    private static Belief write(String title) {
        return service(Beliefs.class).create(BeliefContent.of(title, null), Lab.OWNER);
    }

    private Document read(String path) {
        return Jsoup.parse(visitor.read(path));
    }

    private void sendAsShown(Document page) {
        FormElement form = page.expectForm("#updates form");
        visitor.send(
                form.attr("action"),
                form.formData().stream()
                        .filter(field -> !field.key().equals("_csrf"))
                        .collect(Collectors.toMap(field -> field.key(), field -> field.value())));
    }

    private static CleanResult accept(Experiment experiment) {
        owner().post("/api/experiments/" + experiment.id() + "/promote", Map.of("verdict", "useful"))
                .ok();
        return service(CleanResults.class).ofExperiment(experiment.id()).getFirst();
    }

    private static void retract(CleanResult result) {
        service(Retractions.class).retract(result.id(), "Wrong split", Lab.OWNER);
    }

    private static List<String> inboxOn(Belief belief) {
        return service(Errands.class).all().stream()
                .filter(errand -> errand.label().entity().equals(belief.entity()))
                .map(Errand::context)
                .toList();
    }
}

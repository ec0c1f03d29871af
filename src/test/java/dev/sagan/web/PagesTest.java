package dev.sagan.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.PlanVersion;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.experiments.Seals;
import dev.sagan.experiments.Status;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.Projects;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestClient.Reply;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.timeline.Actor;
import dev.sagan.workflow.OwnerMove;
import dev.sagan.workflow.Records;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PagesTest {
    private static final String HOSTILE = "<script>alert(1)</script>\"><img src=x onerror=alert(1)>";
    private static final String PLAN = """
            # %1$s

            ## Goal
            Score it. %1$s [click](javascript:alert(1)) ![pixel](https://example.org/pixel.png)

            ```compute
            command: cat said.txt; printf 'score\\n1\\n2\\n3\\n' > scores.csv
            outputs: [scores.csv]
            ```

            ```predictions
            - {id: H1, claim: '%1$s', data: scores.csv, value: score, estimate: mean, cluster: row, expect: "> -5"}
            ```
            """.formatted(HOSTILE);
    private static final List<String> FIXED_PAGES = List.of(
            "/",
            "/pipeline",
            "/pipeline/done",
            "/clean-results",
            "/agent",
            "/ideas/new",
            "/plans/new",
            "/settings",
            "/settings/tokens",
            "/settings/projects",
            "/settings/projects/new",
            "/settings/agent",
            "/settings/compute");

    private final Visitor owner = Visitor.signedIn(TestServer.shared());

    @TempDir
    Path folder;

    @Test
    void everyPageRendersAndHostileTextStaysText() {
        Experiment experiment = propose();
        List<String> shown = new ArrayList<>();
        for (String page : List.of("", "/revise", "/reject", "/cancel", "/dispatch_planner", "/plans/1")) {
            shown.add(owner.read(experiment.href() + page));
        }
        CleanResult result = runToResult(experiment);
        shown.addAll(Stream.of(experiment.href(), result.href(), result.href() + "/edit", "/", "/pipeline")
                .map(owner::read)
                .toList());

        assertThat(shown).allSatisfy(html -> assertThat(html).contains("&lt;script&gt;alert(1)"));
        FIXED_PAGES.forEach(page -> shown.add(owner.read(page)));
        assertThat(shown)
                .allSatisfy(html -> assertThat(html)
                        .doesNotContain("<img", "href=\"javascript")
                        .doesNotContainPattern(">[^<\"]*<script>"));
    }

    @ParameterizedTest
    @EnumSource(Status.class)
    void aRecordOffersExactlyItsOpenMoves(Status status) {
        Records records = TestServer.service(Records.class);
        Experiment experiment = records.file(Details.of("A record", null, null, null), status, Actor.SYSTEM);
        records.setPlan(experiment.id(), "Notes that pass no check", Actor.SYSTEM);

        String html = owner.read(experiment.href());

        assertThat(html).contains("Notes that pass no check");
        assertThat(Arrays.stream(OwnerMove.values())
                        .filter(move -> html.contains(experiment.href() + "/" + move.code() + "\"")
                                || (move == OwnerMove.QUEUE_FOLLOWUPS && html.contains("Propose a follow-up"))))
                .containsExactlyElementsOf(OwnerMove.openTo(experiment));
    }

    @Test
    void aLongPlanIsShownToItsEnd() {
        Experiment experiment = propose();
        String plan = PLAN + "\n## Risks and Red Team\n\n" + "One more thing could go wrong.\n\n".repeat(3000)
                + "The last risk.\n";

        String page = revise(experiment, plan);

        assertThat(owner.read(page)).contains("The last risk.", page + "/plans/1");
        assertThat(owner.read(page + "/plans/1")).doesNotContain("The last risk.");
    }

    @Test
    void answersThatComeTooLateAreHandedBack() {
        Experiment experiment = propose();

        Reply reply = owner.submit(experiment.href() + "/answers", Map.of("attempt", -1, "answer-1", "Ten seeds"));

        assertThat(reply.status()).isEqualTo(409);
        assertThat(reply.text()).contains("Your answer 1: Ten seeds");
        assertThat(now(experiment).status()).isEqualTo(Status.PLAN_PENDING);
    }

    @Test
    void deeplyNestedMarkdownStillRenders() {
        String page = owner.send("/ideas/new", Map.of("title", "Nested", "body", ">".repeat(20_000) + " the middle"));

        assertThat(owner.read(page)).contains("the middle");
    }

    @Test
    void strangersAreSentToSignIn() {
        List<String> pages = new ArrayList<>(FIXED_PAGES);
        pages.addAll(List.of(propose().href(), "/e/1", "/changes"));

        assertThat(pages)
                .allSatisfy(page -> assertThat(TestClient.anonymous().get(page).header("Location"))
                        .startsWith("/login?next="));
        assertThat(TestClient.anonymous().get("/login").text()).contains("./sagan sign-in");
    }

    @Test
    void aLinkSignsInOnceAndLandsWhereItSays() {
        String link = Visitor.signInLink(TestServer.shared(), "/pipeline");

        assertThat(TestClient.anonymous().send("HEAD", link, "").header("Set-Cookie"))
                .isNull();
        assertThat(TestClient.anonymous().get(link).header("Location")).isEqualTo("/pipeline");
        Reply again = TestClient.anonymous().get(link);
        assertThat(again.header("Set-Cookie")).isNull();
        assertThat(again.text()).contains("has been used", "./sagan sign-in");
        assertThat(owner.client().get(link).header("Location")).isEqualTo("/");
    }

    @Test
    void signingOutEndsTheSession() {
        assertThat(owner.send("/logout", Map.of())).isEqualTo("/login");

        assertThat(owner.client().get("/").header("Location")).startsWith("/login");
    }

    @Test
    void approvingNeedsTheFormsTokenAndTheApproveScope() {
        Experiment experiment = propose();
        Map<String, String> form = Map.of("seal", sealOf(experiment));

        Reply forged = new Visitor(owner.client(), "").submit(experiment.href() + "/approve", form);
        Reply weak = new Visitor(TestClient.withoutApproveScope(), "").submit(experiment.href() + "/approve", form);

        assertThat(forged.status()).isEqualTo(403);
        assertThat(forged.text()).contains("Load the page again");
        assertThat(weak.status()).isEqualTo(403);
        assertThat(now(experiment).status()).isEqualTo(Status.PLAN_PENDING);
    }

    @Test
    void anApprovalOfAnOldSealIsRefusedAndShowsTheNewOne() {
        Experiment experiment = propose();
        String oldSeal = sealOf(experiment);
        revise(experiment, PLAN + "\nOne more thought.\n");

        Reply reply = owner.submit(experiment.href() + "/approve", Map.of("seal", oldSeal));

        assertThat(reply.status()).isEqualTo(409);
        assertThat(reply.text())
                .contains("changed after you read it", sealOf(experiment))
                .doesNotContain(oldSeal);
        assertThat(now(experiment).status()).isEqualTo(Status.PLAN_PENDING);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/reject", "/revise"})
    void aMoveFromAnOldTabLeavesANewerPlanAloneAndKeepsWhatWasTyped(String move) {
        Experiment old = propose();
        revise(old, PLAN);
        int attempt = old.progress().attempt();

        Reply reply = owner.submit(
                old.href() + move,
                Map.of("attempt", attempt, "note", "Few seeds", "route", "LIGHT", "plan", "Few seeds"));

        assertThat(reply.status()).isEqualTo(409);
        assertThat(reply.text()).contains("has changed since", "Few seeds");
        assertThat(now(old).progress().attempt()).isEqualTo(attempt + 1);
    }

    @Test
    void aDeferredPlanCanBeResumedRejectedAndCancelled() {
        Experiment experiment = propose();
        String page = experiment.href();

        assertThat(owner.read(owner.send(page + "/defer", Map.of())))
                .contains(page + "/resume", page + "/approve")
                .doesNotContain(page + "/defer");
        owner.send(page + "/resume", Map.of());
        owner.send(
                page + "/reject", Map.of("attempt", now(experiment).progress().attempt(), "note", "Too few seeds"));
        assertThat(owner.read(page))
                .contains("The plan was rejected: Too few seeds", page + "/revise")
                .doesNotContain(page + "/approve");
        owner.send(page + "/cancel", Map.of());
        assertThat(owner.read("/pipeline/archived")).contains(page);
    }

    @Test
    void aRefusedPlanComesBackWholeWithEveryError() {
        String plan = "\n## Goal\nA thought.\n```compute\ncomand: run\nmaxMinutes: soon\n```\n";

        Reply reply = owner.submit("/plans/new", Map.of("folder", "not/full", "plan", plan));

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.text())
                .contains(
                        "is not a full path", "Line 5:", "Line 6:", "value=\"not/full\"", ">\n" + plan + "</textarea>");
    }

    @Test
    void whatTheServerLacksIsListedWithThePlansOtherErrors() {
        String plan =
                "## Goal\nA thought.\n```compute\ncommand: x\nbackend: cluster\nmaxMinutes: soon\ninputs: {a: nowhere}\n```\n";

        Reply reply =
                owner.submit("/plans/new", Map.of("project", propose().details().projectId(), "plan", plan));

        assertThat(reply.text())
                .containsSubsequence("Line 5:", "no back end", "Line 6:", "Line 7:", "nowhere does not exist");
    }

    @ParameterizedTest
    @CsvSource({"true, Useful", "false, Not useful"})
    void aPromotedResultShowsItsUsefulnessAndWhereItCameFrom(boolean useful, String word) {
        Experiment experiment = propose();
        CleanResult result = runToResult(experiment);
        String shown = "<span>" + word + "</span>";
        assertThat(owner.read(experiment.href()))
                .doesNotContain(shown)
                .containsPattern("<a class=\"file\" href=\"[^\"]+#log\"[^>]*>job<");

        owner.send(result.href(), Map.of("useful", useful));

        assertThat(owner.read(experiment.href())).contains(shown);
        assertThat(StringUtils.substringBetween(
                        owner.read("/pipeline"), "id=\"card-" + experiment.number() + "\"", "</li>"))
                .contains(shown);
        assertThat(StringUtils.substringBetween(owner.read("/clean-results"), "id=\"result-" + result.id(), "</li>"))
                .contains(shown, "#" + experiment.number(), folder.getFileName().toString());
    }

    @Test
    void withNoAgentThePagesSaySoBeforeAnythingIsTyped() {
        Experiment experiment = propose();

        assertThat(owner.read(experiment.href())).doesNotContain("Ask for changes");
        assertThat(owner.read(experiment.href() + "/dispatch_planner"))
                .contains("href=\"/settings/agent\"")
                .doesNotContain("<textarea");
        assertThat(owner.read("/ideas/new"))
                .containsSubsequence("No agent can run", "href=\"/settings/agent\"", "name=\"title\"")
                .containsPattern("disabled>File and start");
    }

    @Test
    void aTextAreasLineEndsDoNotChangeThePlan() {
        PlanVersion stored =
                TestServer.service(PlanVersions.class).latest(propose().id()).orElseThrow();

        assertThat(stored.markdown()).isEqualTo(PLAN);
    }

    @Test
    void aStartThatIsRefusedFilesNothing() {
        UUID project = TestServer.service(Projects.class)
                .create("No code", null, null, ProjectSettings.NONE)
                .id();

        Reply reply = owner.submit(
                "/ideas/new",
                Map.of("title", "A refused start", "body", "My reasons", "project", project, "start", true));

        assertThat(reply.status()).isBetween(400, 409);
        assertThat(reply.text()).contains("value=\"A refused start\"", "My reasons");
        assertThat(owner.read("/pipeline")).doesNotContain("A refused start");
    }

    @Test
    void editingAResultsConfidenceChangesItEverywhere() {
        CleanResult result = runToResult(propose());

        owner.send(
                result.href() + "/edit",
                Map.of(
                        "title",
                        "It scores",
                        "claim",
                        "Yes.",
                        "confidence",
                        "HIGH",
                        "body",
                        result.text().bodyMd()));

        assertThat(owner.read(result.href()))
                .contains("(HIGH confidence)", "Confidence: HIGH.", "class=\"plot\"")
                .doesNotContain("LOW");
        assertThat(owner.read("/clean-results")).contains("It scores (HIGH confidence)");
    }

    @Test
    void aTokenIsShownOnceAndWorksUntilRevoked() {
        Matcher shown = Pattern.compile("id=\"new-token\">([^<]+)<[\\s\\S]*?action=\"([^\"]+/revoke)\"")
                .matcher(owner.submit("/settings/tokens", Map.of("name", "my laptop"))
                        .text());
        assertThat(shown.find()).isTrue();
        TestClient script = TestClient.anonymous().bearer(shown.group(1));

        assertThat(owner.read("/settings/tokens")).contains("my laptop").doesNotContain(shown.group(1));
        assertThat(script.get("/api/auth/me").status()).isEqualTo(200);
        owner.send(shown.group(2), Map.of());
        assertThat(script.get("/api/auth/me").status()).isEqualTo(401);
    }

    @Test
    void aProjectIsSavedOrItsRefusalShown() {
        String repository = TestRepository.create(folder).folder().toString();

        Reply refused = owner.submit(
                "/settings/projects/new", Map.of("title", "Kept", "repository", "elsewhere", "setup", "uv sync"));
        owner.send(
                "/settings/projects/new",
                Map.of("title", "Saved by form", "repository", repository, "check", "make\r\nmake test"));

        assertThat(refused.text()).contains("is not a full path", "uv sync");
        assertThat(TestServer.service(Projects.class).all())
                .filteredOn(project -> project.title().equals("Saved by form"))
                .extracting(project -> project.settings().checkCommand())
                .containsExactly("make\nmake test");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/nowhere", "/e/999999", "/e/experiment/not-an-id", "/agent/00000000-0000-0000-0000-000000000000"
            })
    void aMissingPageSaysSo(String path) {
        Reply reply = owner.client().get(path);

        assertThat(reply.status()).isEqualTo(404);
        assertThat(reply.text()).contains("Nothing is here", "Go to the start page");
    }

    /** With CRLF, as a browser sends it. */
    private Experiment propose() {
        TestRepository repository = TestRepository.create(folder);
        repository.write("said.txt", HOSTILE + "\n").commit();
        String page = owner.send("/plans/new", Map.of("folder", folder, "plan", PLAN.replace("\n", "\r\n")));
        Experiment experiment =
                TestServer.service(Experiments.class).get(UUID.fromString(page.substring(page.lastIndexOf('/') + 1)));
        assertThat(owner.client().get("/e/" + experiment.number()).header("Location"))
                .isEqualTo(page);
        return experiment;
    }

    private CleanResult runToResult(Experiment experiment) {
        owner.send(experiment.href() + "/approve", Map.of("seal", sealOf(experiment)));
        await().atMost(Duration.ofMinutes(2)).until(() -> !now(experiment).isBeingWorkedOn());
        assertThat(now(experiment).status()).isEqualTo(Status.AWAITING_PROMOTION);
        return TestServer.service(CleanResults.class)
                .ofExperiment(experiment.id())
                .getFirst();
    }

    private String revise(Experiment experiment, String plan) {
        return owner.send(
                experiment.href() + "/revise",
                Map.of(
                        "plan",
                        plan,
                        "route",
                        "LIGHT",
                        "attempt",
                        String.valueOf(now(experiment).progress().attempt())));
    }

    private static Experiment now(Experiment experiment) {
        return TestServer.service(Experiments.class).get(experiment.id());
    }

    private static String sealOf(Experiment experiment) {
        return TestServer.service(Seals.class)
                .latest(experiment.id())
                .orElseThrow()
                .hash();
    }

    @Test
    void aPlanVersionShowsWhatChangedSinceTheOneBefore() {
        Experiment experiment = propose();

        revise(experiment, PLAN + "\nOne <more> thought.\n");

        assertThat(owner.client().get(experiment.href() + "/plans/2").text())
                .contains("Changes since v1", "<span class=\"added\">+One &lt;more&gt; thought.")
                .doesNotContain("class=\"removed\"");
    }

    @Test
    void theIdeaAndItsReviewDepthCanBeEdited() {
        Experiment experiment = propose();

        owner.send(experiment.href() + "/edit", Map.of("title", "A <new> title", "body", "More.", "depth", "THOROUGH"));

        assertThat(owner.client().get(experiment.href() + "/edit").text())
                .contains("A &lt;new> title", "value=\"THOROUGH\" selected");
    }
}

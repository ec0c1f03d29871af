package dev.sagan.web;

import static dev.sagan.testing.TestClient.anonymous;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import dev.sagan.artifacts.Artifact;
import dev.sagan.discussion.Author;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.Comments;
import dev.sagan.discussion.NewComment;
import dev.sagan.experiments.Experiment;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.testing.Browser;
import dev.sagan.testing.Guests;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.timeline.Entity;
import dev.sagan.workflow.Lab;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Markup in every kind of text, as the owner, a guest and the holder of a link get it. */
class InertMarkupSystem {
    private static final String DAY = "2016-03-07";
    private static final String MARK = "class=planted";
    // Also a legal name for a file.
    private static final String MARKUP = "\"><img " + MARK + " src=x onerror=window.ran=true>";
    private static final String SCRIPT = "<script>window.ran = true</script>";
    private static final String PROSE =
            "Text " + MARKUP + SCRIPT + " [link](javascript:window.ran=true) ![image](//example.invalid/x.png)";
    private static final String PLAN = "# " + MARKUP + "\n\n"
            + Lab.plan("command: cat said.txt; cp -R given out\noutputs: [out]") + "\n## Risks\n\n" + PROSE;
    private static final String ACTIVE =
            ".planted, script:not([src]), style, [style], [^on], iframe, [href^=javascript], [src*=//]";

    @TempDir
    Path folder;

    @Test
    void markupInTitlesCommentsLogsNamesAndFilesRunsNowhere() {
        Experiment experiment = Lab.run(PLAN, repository());
        CleanResult result = acceptedResult(experiment);
        String link = owner().post("/api/clean-results/" + result.id() + "/share", "{}")
                .ok()
                .path("url")
                .asString();
        TestClient guest = guestOf(experiment);
        String htmlOutput = "/outputs/" + output(experiment, ".html").id();
        plantAround(experiment, guest);

        assertInert(
                owner(),
                List.of(
                        experiment.href(),
                        result.href(),
                        htmlOutput,
                        "/search?q=" + URLEncoder.encode(MARKUP, UTF_8),
                        "/"),
                "/pipeline",
                "/tasks",
                "/clean-results",
                "/settings/people",
                "/notifications",
                "/journal",
                "/log");
        assertInert(
                guest,
                List.of("/shared"),
                "/account",
                "/notifications",
                "/mentor/updates",
                "/mentor/daily/" + DAY,
                "/shared/experiment/" + experiment.id(),
                "/shared/clean_result/" + result.id());
        assertThat(assertInert(anonymous(), List.of(link), link))
                .as("all that a link leads to")
                .containsOnlyKeys(link);

        runInChromium(experiment, result, link);
    }

    private static void runInChromium(Experiment experiment, CleanResult result, String link) {
        try (Browser browser = Browser.signedIn(TestServer.shared())) {
            for (String path : List.of(experiment.href(), result.href(), link)) {
                browser.open(path);
                assertThat(browser.page().locator("body").textContent())
                        .as(path)
                        .contains(MARK);
                assertThat(browser.page().locator(".planted").count()).as(path).isZero();
                assertThat(browser.page().evaluate("window.ran")).as(path).isNull();
            }
            String figure = browser.page().locator("article img").first().getAttribute("src");
            // A tab of its own, since Chromium logs each thing that it blocks.
            Page tab = browser.page().context().newPage();
            tab.navigate(link);
            tab.evaluate(
                    "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = true'}))");
            assertThat(tab.evaluate("window.ran"))
                    .as("an inline script that got into a page")
                    .isNull();
            assertSandboxed(tab, "/outputs/" + output(experiment, ".svg").id() + "/image");
            assertSandboxed(tab, figure);
            Map<String, String> upload = Map.of(
                    "slug",
                    "page-" + experiment.id(),
                    "title",
                    MARKUP,
                    "bodyMd",
                    "<!doctype html><h1>Shown</h1>" + MARKUP + SCRIPT);
            assertSandboxed(
                    tab,
                    owner().post("/api/artifacts/publish", upload)
                            .ok()
                            .path("url")
                            .asString());
            assertThat(tab.locator("h1").textContent()).isEqualTo("Shown");

            assertThat(anonymous().get(figure).status()).isEqualTo(200);
            owner().send("DELETE", "/api/clean-results/" + result.id() + "/share", "")
                    .ok();
            assertThat(anonymous().get(figure).status())
                    .as("the figure of a withdrawn link")
                    .isEqualTo(404);
        }
    }

    /** Of every page that the reader can reach. Those named last must be among them, and show the markup as text. */
    private static Map<String, Document> assertInert(TestClient reader, List<String> starts, String... showing) {
        Map<String, Document> pages = PageCrawl.from(reader, starts, MARK);
        pages.forEach((path, page) -> assertThat(page.select(ACTIVE)).as(path).isEmpty());
        assertThat(pages.keySet().stream().filter(path -> pages.get(path).html().contains(MARK)))
                .contains(showing);
        return pages;
    }

    private static void assertSandboxed(Page tab, String path) {
        assertThat(tab.navigate(path).status()).isEqualTo(200);
        assertThat(tab.evaluate("window.ran")).as(path).isNull();
        assertThat(tab.evaluate("window.origin")).as(path).isEqualTo("null");
    }

    private static void plantAround(Experiment experiment, TestClient guest) {
        Map<String, Object> comment =
                Map.of("entityKind", "experiment", "entityId", experiment.id(), "body", PROSE, "anchoredQuote", MARKUP);
        owner().post("/api/comments", comment).ok();
        guest.post("/api/comments", comment).ok();
        service(Comments.class)
                .post(
                        new NewComment(Entity.experiment(experiment.id()), null, Comment.Kind.DISCUSSION, PROSE, null),
                        new Author(Author.Kind.CODEX, null, null));
        String entry = owner().post("/api/daily-log", Map.of("kind", "clean_result", "bodyMd", PROSE, "day", DAY))
                .ok()
                .at("/entry/id")
                .asString();
        String guestId = guest.get("/api/auth/me").ok().at("/user/id").asString();
        owner().post(
                        "/api/memberships",
                        Map.of("userId", guestId, "entityKind", "daily_log_entry", "entityId", entry, "note", MARKUP))
                .ok();
        owner().patch("/api/experiments/" + experiment.id(), Map.of("hypothesis", PROSE, "tags", List.of(MARKUP)))
                .ok();
        owner().post("/api/todos", Map.of("text", MARKUP, "bodyMd", PROSE, "ownerNote", MARKUP))
                .ok();
    }

    private static CleanResult acceptedResult(Experiment experiment) {
        CleanResult result =
                service(CleanResults.class).ofExperiment(experiment.id()).getFirst();
        owner().post("/api/experiments/" + experiment.id() + "/promote", Map.of("verdict", "useful"))
                .ok();
        String body = PROSE + "\n\n{{figure image file=out/plot.svg}} " + MARKUP;
        owner().patch("/api/clean-results/" + result.id(), Map.of("title", MARKUP, "claim", MARKUP, "bodyMd", body))
                .ok();
        return result;
    }

    private static TestClient guestOf(Experiment experiment) {
        Guests.Guest guest = Guests.of(Entity.experiment(experiment.id()), Account.Role.COLLABORATOR);
        TestClient client = guest.client().with("User-Agent", MARKUP);
        client.with("Content-Type", "application/x-www-form-urlencoded")
                .post("/account", "name=" + URLEncoder.encode(MARKUP, UTF_8));
        assertThat(service(Accounts.class).get(guest.id()).name()).isEqualTo(MARKUP);
        return client;
    }

    private TestRepository repository() {
        TestRepository repository = TestRepository.create(folder)
                .write("said.txt", MARKUP + SCRIPT + "\n")
                .write("given/" + MARKUP + ".html", "<!doctype html>" + MARKUP + SCRIPT)
                .write(
                        "given/plot.svg",
                        "<svg xmlns='http://www.w3.org/2000/svg' onload='window.ran = true'>" + SCRIPT + "</svg>");
        repository.commit();
        return repository;
    }

    private static Artifact output(Experiment experiment, String ending) {
        return Lab.artifacts(experiment).stream()
                .filter(file -> file.path().endsWith(ending))
                .findFirst()
                .orElseThrow();
    }
}

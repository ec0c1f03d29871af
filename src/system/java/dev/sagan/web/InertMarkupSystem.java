package dev.sagan.web;

import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import dev.sagan.artifacts.Artifact;
import dev.sagan.experiments.Experiment;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.testing.Browser;
import dev.sagan.testing.Guests;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.timeline.Entity;
import dev.sagan.workflow.Lab;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Markup in every kind of text, as Chromium shows it to the owner, a guest and the holder of a link. */
class InertMarkupSystem {
    // Also a legal name for a file.
    private static final String MARKUP = "\"><img class=planted src=x onerror=window.ran=true>";
    private static final String SCRIPT = "<script>window.ran = true</script>";
    private static final String PLAN = "# " + MARKUP + "\n\n"
            + Lab.plan("command: cat said.txt; cp -R given out\noutputs: [out]") + "\n## Risks\n\n" + MARKUP + SCRIPT;

    @TempDir
    Path folder;

    @Test
    void markupInTitlesCommentsLogsNamesAndFilesRunsNowhere() {
        Experiment experiment = Lab.run(PLAN, repository());
        CleanResult result =
                service(CleanResults.class).ofExperiment(experiment.id()).getFirst();
        owner().post("/api/experiments/" + experiment.id() + "/promote", Map.of("verdict", "useful"))
                .ok();
        owner().patch(
                        "/api/clean-results/" + result.id(),
                        Map.of("title", MARKUP, "claim", MARKUP, "bodyMd", "Text " + MARKUP + SCRIPT))
                .ok();
        owner().post(
                        "/api/comments",
                        Map.of("entityKind", "experiment", "entityId", experiment.id(), "body", MARKUP + SCRIPT))
                .ok();
        String link = owner().post("/api/clean-results/" + result.id() + "/share", "{}")
                .ok()
                .path("url")
                .asString();
        Guests.Guest guest = Guests.of(Entity.experiment(experiment.id()), Account.Role.COLLABORATOR);
        guest.client()
                .with("Content-Type", "application/x-www-form-urlencoded")
                .post("/account", "name=" + URLEncoder.encode(MARKUP, UTF_8));
        assertThat(service(Accounts.class).get(guest.id()).name()).isEqualTo(MARKUP);

        try (Browser browser = Browser.signedIn(TestServer.shared())) {
            for (String path : List.of(
                    experiment.href(),
                    result.href(),
                    link,
                    "/settings/people",
                    "/share/experiment/" + experiment.id(),
                    "/shared/experiment/" + experiment.id() + "?preview=true",
                    "/outputs/" + output(experiment, ".html").id())) {
                browser.open(path);
                assertThat(browser.page().locator("body").textContent())
                        .as(path)
                        .contains("class=planted");
                assertThat(browser.page().locator(".planted").count()).as(path).isZero();
                assertThat(browser.page().evaluate("window.ran")).as(path).isNull();
            }
            // A tab of its own, since Chromium logs each thing that it blocks.
            Page tab = browser.page().context().newPage();
            tab.navigate(link);
            tab.evaluate(
                    "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = true'}))");
            assertThat(tab.evaluate("window.ran"))
                    .as("an inline script that got into a page")
                    .isNull();
            assertSandboxed(tab, "/outputs/" + output(experiment, ".svg").id() + "/image");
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
        }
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

    private static void assertSandboxed(Page tab, String path) {
        assertThat(tab.navigate(path).status()).isEqualTo(200);
        assertThat(tab.evaluate("window.ran")).as(path).isNull();
        assertThat(tab.evaluate("window.origin")).as(path).isEqualTo("null");
    }

    private static Artifact output(Experiment experiment, String ending) {
        return Lab.artifacts(experiment).stream()
                .filter(file -> file.path().endsWith(ending))
                .findFirst()
                .orElseThrow();
    }
}

package dev.sagan.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import dev.sagan.SaganServer;
import dev.sagan.testing.Browser;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

/** The owner's way through the pages, on a new server. Leaves a picture of each page in target/screenshots. */
class PagesSystem {
    private static final Path EXAMPLE = Path.of("examples/marker-leakage");

    @TempDir
    Path folder;

    @Test
    void theOwnerTakesAPlanToAnAcceptedResultAndSetsUpTheServer() throws IOException {
        try (SaganServer server = TestServer.start(folder.resolve("home"));
                Browser browser = Browser.signedIn(server)) {
            browser.awaitText("Nothing needs you");
            browser.photograph("inbox-empty");
            visit(
                    browser,
                    Map.of("/pipeline", "pipeline-empty", "/clean-results", "results-empty", "/agent", "agents-empty"));

            submitTheExample(browser);
            approveAndAccept(browser);
            new OwnersDay(server, browser, folder.resolve("marker-leakage")).live();
            visit(
                    browser,
                    Map.of(
                            "/e/1",
                            "experiment-done",
                            "/clean-results",
                            "results",
                            "/pipeline/done",
                            "done",
                            "/e/99",
                            "not-found"));

            setUp(browser);
            signOutAndIn(browser);
        }
    }

    private void submitTheExample(Browser browser) throws IOException {
        TestRepository repository = TestRepository.create(folder.resolve("marker-leakage"));
        FileSystemUtils.copyRecursively(EXAMPLE, repository.folder());
        repository.commit();
        repository.write("notes.txt", "Not committed.\n");
        String plan = Files.readString(EXAMPLE.resolve("plan.md"));

        browser.open("/");
        browser.press("Run a plan");
        browser.field("Repository folder").fill(repository.folder().toString());
        browser.field("Plan").fill(plan.replace("maxMinutes", "maxMinuets").replace("\"> 0.9\"", "high"));
        browser.press("Check and review");
        assertThat(browser.page().locator("#refusal li")).hasCount(2);
        browser.photograph("run-plan-refused");
        browser.page().locator("#refusal button").last().click();
        browser.page().keyboard().type("maxMinutes: 10");
        assertThat(browser.field("Plan")).hasValue(plan.replace("\"> 0.9\"", "high"));
        browser.field("Plan").fill(plan);
        browser.press("Check and review");
    }

    private static void approveAndAccept(Browser browser) {
        Page page = browser.page();
        browser.awaitText("1 uncommitted change will not run");
        assertThat(page).hasTitle(Pattern.compile("^\\(1\\) #1 "));
        browser.photograph("approval");
        browser.press("Exact text");
        browser.photograph("plan-text");
        page.goBack();
        browser.press("Revise");
        browser.photograph("revise");
        browser.press("Go back");

        browser.press("Approve for");
        page.locator("#rest-of-plan > summary").click();
        browser.awaitText("Read result");
        assertThat(page.locator("#rest-of-plan")).hasAttribute("open", "");
        assertThat(page.locator("#inbox-count")).containsText("1");
        assertThat(page.locator("#outputs")).containsText("results/plain.csv");
        browser.photograph("experiment-result");
        String experiment = URI.create(page.url()).getPath();
        browser.press("results/plain.csv");
        Path saved = page.waitForDownload(() -> browser.press("Download")).path();
        Assertions.assertThat(saved).content().contains("marker_rate");
        browser.open(experiment);

        browser.press("Read result");
        assertThat(page.locator("figure svg.plot")).isVisible();
        browser.photographWindow("result-window");
        page.locator("#reproducibility > summary").click();
        browser.photograph("result");
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        browser.photographWindow("result-dark");
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.LIGHT));
        browser.press("Edit");
        bindAndWaive(browser);
        browser.press("Accept as useful");
        browser.awaitText("Accepted as useful");
        assertThat(page.locator("#inbox-count")).isHidden();
    }

    private static void bindAndWaive(Browser browser) {
        Page page = browser.page();
        browser.field("Claim").fill("Others found 0.95, and I found ");
        assertThat(page.locator("#remarks")).containsText("The number 0.95");
        page.locator("#placeholders > summary").click();
        browser.press("{{H1.estimate}}");
        assertThat(page.locator("#preview .meta .bound")).isVisible();
        browser.photograph("result-edit");
        browser.press("Save");
        browser.press("Accept as useful");
        browser.awaitText("cannot be accepted yet");
        browser.photograph("result-blocked");
        browser.field("Reason to waive 0.95").fill("It is from their paper.");
        browser.press("Waive");
        browser.awaitText("0.95 is not from stored output");
        page.locator(".meta .bound").press("Enter");
        assertThat(page.locator(".source:popover-open")).containsText("from job train");
        browser.photograph("result-source");
        page.keyboard().press("Escape");
    }

    private static void setUp(Browser browser) {
        visit(browser, Map.of("/settings/projects", "settings-projects", "/settings/agent", "settings-agent"));
        browser.page().locator("main nav").getByText("Projects").click();
        browser.press("Edit marker");
        browser.photograph("settings-project");

        browser.press("Compute");
        browser.field("Jobs at once").fill("3");
        browser.press("Save");
        browser.awaitText("Saved");
        assertThat(browser.field("Jobs at once")).hasValue("3");
        browser.photograph("settings-compute");

        browser.press("API tokens");
        browser.field("Name of a new token").fill("Laptop");
        browser.press("Create token");
        browser.awaitText("not shown again");
        browser.photograph("settings-tokens");
    }

    private static void signOutAndIn(Browser browser) {
        browser.press("Set a password");
        browser.field("Email address").fill("owner@example.org");
        browser.field("Password").fill("a long enough password");
        browser.photograph("settings-account");
        browser.press("Save");
        browser.awaitText("Saved");
        assertThat(browser.page().getByText("Set a password")).hasCount(0);
        browser.press("Sign out");

        browser.open("/clean-results");
        browser.field("Email address").fill("owner@example.org");
        browser.field("Password").fill("a wrong password");
        browser.press("Sign in");
        browser.awaitText("do not match");
        browser.photograph("sign-in");
        browser.field("Password").fill("a long enough password");
        browser.press("Sign in");
        assertThat(browser.page()).hasTitle("(2) Results · Sagan");
    }

    private static void visit(Browser browser, Map<String, String> pictureByPath) {
        pictureByPath.forEach((path, picture) -> {
            browser.open(path);
            browser.photograph(picture);
        });
    }
}

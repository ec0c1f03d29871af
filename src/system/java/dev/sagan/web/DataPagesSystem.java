package dev.sagan.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.sagan.testing.TestServer.service;

import com.microsoft.playwright.Locator;
import dev.sagan.experiments.Experiment;
import dev.sagan.projects.NamedSecrets;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.Projects;
import dev.sagan.testing.Browser;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataPagesSystem {
    @TempDir
    Path folder;

    @Test
    void theOwnerSetsASecretAndTracesInertOutputsToTheirInputs() throws IOException {
        TestRepository repository = TestRepository.create(folder.resolve("repo"));
        repository.write("given/rows.csv", "\uFEFFseed;note\r\n1;\"<b>a;b</b>\"\r\n" + "2;plain\r\n".repeat(150));
        repository.write("given/stats.json", "{\"loss\":1.10,\"tags\":[\"<i>\"]}");
        repository.write("given/long.txt", "x" + "é".repeat(100_000));
        repository.write("given/weights.bin", "\0\1\2\3\4\0\0\1".repeat(50));
        repository.write("given/plot.svg", """
                <svg xmlns="http://www.w3.org/2000/svg" width="300" height="100"><path d="M0 90L300 10" stroke="teal"/>
                <script>document.documentElement.id = 'ran'</script></svg>
                """);
        String title = "Previews " + UUID.randomUUID().toString().substring(0, 8);
        service(Projects.class)
                .create(
                        title,
                        null,
                        null,
                        ProjectSettings.of(repository.folder().toString(), null, null));

        try (Browser browser = Browser.signedIn(TestServer.shared())) {
            browser.open("/settings/secrets");
            browser.field("Name").fill("PAGE_KEY");
            browser.field("Value").fill("typed into the page");
            browser.press("Set secret");
            Locator secret = browser.page().locator("form[aria-label=PAGE_KEY]");
            secret.getByLabel("Allow in " + title).check();
            secret.getByText("Save projects").click();
            Lab.until(() -> service(NamedSecrets.class).all().stream()
                    .anyMatch(named -> named.name().equals("PAGE_KEY")
                            && named.projectIds().size() == 1));
            browser.open("/settings/secrets");
            assertThat(secret.getByLabel("Allow in " + title)).isChecked();
            browser.photograph("settings-secrets");

            Experiment experiment = Lab.run(Lab.plan("""
                    - {name: make, command: 'cp -R "$SAGAN_INPUTS/given" out', inputs: {given: given}, outputs: out,
                       wandbProject: lab/screen}
                    - {name: use, needs: make, secrets: PAGE_KEY, command: 'echo "key: $PAGE_KEY" > leak.txt', outputs: leak.txt}
                    """), repository);
            Locator preview = browser.page().locator("#preview");
            browser.open(experiment.href());
            assertThat(browser.page().locator("#links a")).hasAttribute("href", "https://wandb.ai/lab/screen");
            browser.photograph("experiment-links");
            browser.page().locator("#outputs").getByText("leak.txt").click();
            assertThat(preview).hasText("key: *******************");
            browser.photograph("output-text");
            browser.press("make/out/rows.csv");
            assertThat(preview.locator("th")).hasText(new String[] {"seed", "note"});
            assertThat(preview.locator("td").nth(1)).hasText("<b>a;b</b>");
            assertThat(preview.locator("tbody tr")).hasCount(100);
            browser.photograph("output-table");

            browser.open(page(experiment, "stats.json"));
            assertThat(preview).containsText("\"loss\" : 1.10");
            browser.open(page(experiment, "long.txt"));
            assertThat(preview).containsText("ééé This is only its start.");
            browser.open(page(experiment, "weights.bin"));
            assertThat(preview).containsText("No preview.");
            browser.open(page(experiment, "plot.svg"));
            assertThat(preview.locator("img")).hasJSProperty("naturalWidth", 300);
            browser.photograph("output-image");
            Assertions.assertThat(browser.page()
                            .request()
                            .get(browser.page().url() + "/image")
                            .headers()
                            .get("content-security-policy"))
                    .startsWith("default-src 'none';")
                    .endsWith("; sandbox");
        }
    }

    private static String page(Experiment experiment, String name) {
        return "/outputs/"
                + Lab.artifacts(experiment).stream()
                        .filter(file -> file.path().endsWith(name))
                        .findFirst()
                        .orElseThrow()
                        .id();
    }
}

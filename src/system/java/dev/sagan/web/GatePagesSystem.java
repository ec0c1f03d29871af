package dev.sagan.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Page;
import dev.sagan.experiments.Experiment;
import dev.sagan.testing.Browser;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.workflow.Lab;
import java.nio.file.Path;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GatePagesSystem {
    private static final String PLAN = """
            # A pilot first
            ## Goal
            Spend only on what a pilot shows to work.
            ```compute
            - {name: pilot, command: "echo '[5, 6, 7]' >pilot.json; echo $$ >process.txt", outputs: [pilot.json, process.txt]}
            - {name: main, when: [G1, owner], command: "echo '[8, 9]' >main.json", outputs: main.json, estimatedApiUsd: 40}
            ```
            ```predictions
            - {id: G1, claim: The pilot learns, data: pilot.json, value: value, estimate: mean, cluster: row, expect: "> 0"}
            - {id: H1, claim: So does the whole, data: main.json, value: value, estimate: mean, cluster: row, expect: "> 0"}
            ```
            """;

    @Test
    void theOwnerSkipsAtAGateAndGoesAheadInARerun(@TempDir Path folder) {
        Experiment experiment = Lab.propose(PLAN, TestRepository.create(folder));
        try (Browser browser = Browser.signedIn(TestServer.shared())) {
            Page page = browser.page();
            browser.open(experiment.href());
            assertThat(page.locator("#terms")).containsText("Runs only if G1 is supported and you say so");
            Lab.settled(Lab.approve(experiment));
            browser.open("/");
            page.locator("#item-" + experiment.number())
                    .getByText("Go ahead or skip")
                    .click();
            assertThat(page.locator("#gate-main")).containsText("The pilot learns");
            browser.photograph("gate");
            page.locator("#gate-main button[value=false]").click();
            assertThat(page.locator("#sheet")).isHidden();
            browser.open(experiment.href());
            browser.press("Read result");
            assertThat(page.locator("#audit")).containsText("Job main was skipped: the owner chose to skip main.");
            Assertions.assertThat(page.waitForDownload(() -> browser.press("Download bundle"))
                            .suggestedFilename())
                    .startsWith("sagan-" + experiment.number() + "-");

            browser.press("Rerun…");
            assertThat(page.locator("#repeats")).containsText("Repeats #" + experiment.number());
            browser.photograph("rerun-approval");
            browser.press("Approve for $40.00");
            browser.press("Go ahead");
            browser.press("Read result");
            browser.awaitText("The same verdict in 1 of 2; the same bytes in 1 of 3 outputs.");
            page.locator("#reproducibility > summary").click();
            browser.photograph("rerun-result");
        }
    }
}

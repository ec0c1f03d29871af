package dev.sagan.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.sagan.testing.TestServer.service;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.ColorScheme;
import dev.sagan.experiments.Experiment;
import dev.sagan.testing.Browser;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.tracking.MetricPoint;
import dev.sagan.tracking.Reach;
import dev.sagan.tracking.RunGroup;
import dev.sagan.tracking.RunLog;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricPagesSystem {
    @TempDir
    Path folder;

    private static void log(UUID run, long from, long to) {
        List<MetricPoint> loss = LongStream.range(from, to)
                .mapToObj(step -> new MetricPoint(
                        step,
                        1,
                        step == 700
                                ? 6
                                : step / 100 == 12 ? Double.NaN : 0.3 + 3 / (1 + step / 90.0) + Math.sin(step) / 20))
                .toList();
        service(RunLog.class)
                .log(
                        Reach.OWNER,
                        run,
                        new RunLog.Batch(Map.of("loss", loss), Map.of("LR", "<b>0.3</b>", "model", "tiny"), Map.of()));
    }

    @Test
    void chartsFollowAJobAndKeepTheirZoomAndRunsAreCompared() throws IOException {
        Path go = folder.resolve("go");
        Experiment experiment =
                Lab.approve(Lab.propose(Lab.plan("""
                name: train
                matrix: {LR: [1, 2]}
                command: |
                  log() {
                    seq $1 $2 | awk -v lr=$LR '{ printf "{\\"step\\": %%d, \\"loss\\": %%f, \\"eval\\": {\\"acc\\": %%f}}\\n",
                      $1 * 50, 4 / (1 + $1 * lr / 4), 1 - 1 / ($1 + lr) }'
                  }
                  log 1 20 >> "$SAGAN_METRICS_FILE"
                  [ $LR = 2 ] || exit 0
                  echo oops >> "$SAGAN_METRICS_FILE"; until [ -e %s ]; do sleep 0.1; done; log 21 40 >> "$SAGAN_METRICS_FILE"
                """.formatted(go)), TestRepository.create(folder.resolve("repo"))));
        UUID outside = service(RunLog.class)
                .start(Reach.OWNER, RunGroup.DEFAULT, Instant.now(), Map.of("mlflow.runName", "laptop <i>"));
        log(outside, 0, 5000);

        try (Browser browser = Browser.signedIn(TestServer.shared())) {
            Locator loss = browser.page().locator(".chart").first();
            browser.open(experiment.href());
            assertThat(loss).containsText("Steps 50 to 1,000.");
            Files.createFile(go);
            assertThat(loss).containsText("Steps 50 to 2,000.");
            browser.awaitText("1 bad line");
            Lab.settled(experiment);
            browser.photograph("experiment-metrics");

            zoomWhileItGrows(browser, outside);
            compare(browser, experiment, outside);
        }
    }

    private static void zoomWhileItGrows(Browser browser, UUID outside) {
        Page page = browser.page();
        Locator loss = page.locator(".chart").first();
        // The address that MLflow's client prints.
        browser.open("/#/experiments/0/runs/" + outside.toString().replace("-", ""));
        assertThat(loss).containsText("5,000 points, thinned with their spikes kept. A gap is NaN or infinite.");
        browser.photograph("metrics-run");
        BoundingBox plot = loss.locator(".u-over").boundingBox();
        page.mouse().move(plot.x + plot.width * 0.1, plot.y + 50);
        page.mouse().down();
        page.mouse().move(plot.x + plot.width * 0.3, plot.y + 50, new Mouse.MoveOptions().setSteps(4));
        page.mouse().up();
        assertThat(loss).not().containsText("thinned");
        String zoomed = loss.locator("small").textContent();
        page.setViewportSize(1440, 300);
        page.evaluate("scrollTo(0, 120)");
        log(outside, 5000, 6000);
        assertThat(loss).hasAttribute("data-version", "6000");
        assertThat(loss.locator("small")).hasText(zoomed);
        Assertions.assertThat(page.evaluate("scrollY")).isEqualTo(120);
        browser.useDesktop();
        browser.press("Reset zoom");
        assertThat(loss).containsText("Steps 0 to 5,999.");
    }

    private static void compare(Browser browser, Experiment experiment, UUID outside) {
        Page page = browser.page();
        Locator loss = page.locator(".chart").first();
        browser.open("/metrics");
        browser.field("Filter").fill("params.LR = 2");
        browser.press("Filter");
        browser.awaitText("Put its value in quotes");
        browser.open("/metrics");
        for (UUID run : List.of(
                outside,
                Lab.jobs(experiment).get(0).id(),
                Lab.jobs(experiment).get(1).id())) {
            page.locator("#run-" + run + " input").check();
        }
        browser.photograph("metrics-list");
        browser.press("Compare");
        assertThat(page.locator("#differences tbody th")).hasText(new String[] {"LR", "model"});
        assertThat(page.locator("#differences")).containsText("<b>0.3</b>");
        assertThat(loss).containsText("Steps 0 to 5,999.");
        browser.photograph("metrics-compare");
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        browser.press("Log scale");
        loss.locator(".u-over").hover();
        assertThat(loss.locator(".readout")).containsText("laptop <i>");
        browser.photographWindow("metrics-compare-dark");
    }
}

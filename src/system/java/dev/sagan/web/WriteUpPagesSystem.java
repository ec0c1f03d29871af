package dev.sagan.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.FilePayload;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.testing.Browser;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.workflow.Lab;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Chromium makes of a write-up, on its page and as an exported file. */
class WriteUpPagesSystem {
    private static final String PLAN = Lab.plan("command: mkdir out && cp *.csv out\noutputs: [out]") + """

            ```predictions
            - {id: H1, claim: Masking helps, data: out/scores.csv, value: accuracy, estimate: difference, by: arm,
               levels: [masked, plain], cluster: seed, each: [length], expect: '> 0.02'}
            - {id: H2, claim: Lower loss is better, data: out/scores.csv, value: accuracy, estimate: correlation, with: loss,
               cluster: [seed, arm, length], expect: '< -0.3'}
            ```
            """;

    private static final String MARKDOWN = """
            - **Motivation** It cost $5 and $10 to learn whether $\\bar{x}_a - \\bar{x}_b > 0$.
            - **Results** Accuracy followed the loss, at {{H2}}.

            $$\\sum_{i=1}^n \\frac{\\vec{x}_i}{\\sqrt{n}}$$

            {{figure H1}} Masking helps most on short answers.

            {{figure effects}}

            {{figure H2}}

            {{figure curve file=out/log.csv x=step y=loss by=arm log=y}}

            {{figure scatter file=out/scores.csv x=loss y=accuracy by=length}}

            {{figure heatmap file=out/scores.csv x=seed y=length value=accuracy}}

            <details id="design"><summary>Design</summary>

            Wrong TeX stays readable: $\\nosuch{x}$.

            </details>
            """;

    private static final String HTML = """
            <!-- legacy-sagan-card -->
            <style>
              .cr-1 h2 { color: rgb(0, 100, 0) } body, .topbar, header { visibility: visible; letter-spacing: 1px }
              .cover { position: fixed; inset: -500px; z-index: 99999 } p { background: url(/fetched) }
            </style>
            <div class="cr-1"><h2>Takeaways</h2><p onclick="window.ran = 1">Over $n^2$ pairs it was {{H2}}.</p>
            <svg viewBox="0 0 100 20" onload="window.ran = 1"><rect width="60" height="8" style="fill: rgb(200, 100, 0)"/></svg>
            <figure>{{figure H2}}<figcaption>My own caption.</figcaption></figure>
            <a href="javascript:window.ran = 1">A link</a><script>window.ran = 1</script><iframe src="/fetched"></iframe>
            <img src="/fetched" alt="gone" onerror="window.ran = 1"><div class="cover" id="status"></div></div>
            """;

    private static final String DRAWING = "<svg xmlns='http://www.w3.org/2000/svg' width='240' height='60'>"
            + "<script>window.ran = 1</script><rect width='200' height='40' fill='teal'/></svg>";

    @TempDir
    Path folder;

    @Test
    void aWriteUpShowsItsPlotsMathAndStylesAndNothingInItRunsOrLoads() {
        try (Browser browser = Browser.signedIn(TestServer.shared())) {
            CleanResult result = runAnExperiment();
            List<String> requests = new CopyOnWriteArrayList<>();
            browser.page().onRequest(request -> requests.add(request.url()));

            writeMarkdown(browser, result);
            retractAndExport(browser, requests);
            writeHtml(browser, result);
            Assertions.assertThat(requests).noneMatch(url -> url.contains("fetched"));
        }
    }

    private static void writeMarkdown(Browser browser, CleanResult result) {
        Page page = browser.page();
        browser.open(result.href() + "/edit");
        browser.field("Body").fill(MARKDOWN);
        browser.field("Add an image")
                .setInputFiles(new FilePayload("drawing.svg", "image/svg+xml", DRAWING.getBytes(UTF_8)));
        assertThat(page.locator("#preview .unchecked")).isVisible();
        browser.press("Save");
        assertThat(page.locator(".writeup .katex")).hasCount(2);
        assertThat(page.locator(".tldr")).containsText("It cost $5 and $10 to learn");
        assertThat(page.locator("svg.plot")).hasCount(6);
        assertThat(page.locator(".math[title]")).hasText("\\nosuch{x}");
        browser.photograph("write-up");
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        browser.photograph("write-up-dark");
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.LIGHT));
        browser.open(result.href() + "/versions/2");
        browser.photographWindow("result-version");
        browser.open(result.href());
    }

    private void retractAndExport(Browser browser, List<String> requests) {
        Page page = browser.page();
        browser.press("Retract");
        browser.field("Reason").fill("The test set leaked into training.");
        browser.photograph("result-retract");
        browser.press("Retract this result");
        browser.awaitText("Do not rely on this result");
        browser.photographWindow("result-retracted");
        Path file = folder.resolve("result.html");
        page.waitForDownload(() -> browser.press("Export")).saveAs(file);

        browser.open("about:blank");
        requests.clear();
        browser.open(file.toUri().toString());
        assertThat(page.locator(".katex")).hasCount(2);
        page.waitForFunction(
                "[...document.fonts].some(font => font.family.includes('KaTeX') && font.status === 'loaded')");
        assertThat(page.locator("figure img")).hasJSProperty("naturalWidth", 240);
        browser.photograph("result-export");
        page.locator(".tldr .bound").click();
        assertThat(page.locator(":popover-open")).containsText("out/scores.csv");
        Assertions.assertThat(requests)
                .filteredOn(url -> !url.startsWith("data:"))
                .containsExactly(file.toUri().toString());
    }

    private static void writeHtml(Browser browser, CleanResult result) {
        Page page = browser.page();
        browser.open(result.href());
        browser.awaitText("Version 2");
        TestClient.owner()
                .patch("/api/clean-results/" + result.id(), Map.of("bodyMd", HTML))
                .ok();

        assertThat(page.locator(".sheet h2")).hasCSS("color", "rgb(0, 100, 0)");
        assertThat(page.locator(".sheet rect").first()).hasCSS("fill", "rgb(200, 100, 0)");
        assertThat(page.locator(".sheet .katex")).hasCount(1);
        assertThat(page.locator(".sheet figcaption")).containsText("My own caption.");
        assertThat(page.locator(".topbar")).hasCSS("letter-spacing", "normal");
        page.locator(".sheet p, .sheet a:text('A link')").all().forEach(element -> element.dispatchEvent("click"));
        Assertions.assertThat(page.evaluate("window.ran")).isNull();
        browser.photograph("write-up-html");
        // A click fails if anything covers what it is aimed at.
        browser.press("See what cites it");
        browser.awaitText("Undo the retraction");
    }

    private CleanResult runAnExperiment() {
        Random random = new Random(1);
        StringBuilder scores = new StringBuilder("seed,arm,length,accuracy,loss\n");
        StringBuilder log = new StringBuilder("step,arm,loss\n");
        for (String arm : List.of("masked", "plain")) {
            double gain = arm.equals("masked") ? 1 : 0;
            for (int length : List.of(8, 32, 128)) {
                for (int seed = 1; seed <= (length == 128 ? 5 : 6); seed++) {
                    double accuracy = 0.7 + gain * 0.6 / length + random.nextGaussian() * 0.012;
                    scores.append(seed + "," + arm + "," + length + "," + accuracy + ","
                            + (2 - accuracy + random.nextGaussian() * 0.02) + "\n");
                }
            }
            for (int step = 0; step < 40_000; step += 20) {
                double loss = step == 25_000 && gain == 0
                        ? 6
                        : (0.6 - gain * 0.2 + 4 / (1 + step / 2000.0)) * Math.exp(random.nextGaussian() * 0.05);
                log.append(step + "," + arm + "," + (gain == 1 && step / 2000 == 7 ? Double.NaN : loss) + "\n");
            }
        }
        TestRepository repository = TestRepository.create(folder.resolve("repository"))
                .write("scores.csv", scores.toString())
                .write("log.csv", log.toString());
        repository.commit();
        return TestServer.service(CleanResults.class)
                .ofExperiment(Lab.run(PLAN, repository).id())
                .getFirst();
    }
}

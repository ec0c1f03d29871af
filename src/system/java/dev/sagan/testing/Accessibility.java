package dev.sagan.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.core.io.ClassPathResource;

/** Runs axe-core. It is slow, so a kind of page is checked only the first time that a test run shows it. */
final class Accessibility {
    private static final String AXE = "axe.min.js";
    private static final String CHECK = """
            async () => (await axe.run({iframes: false, preload: false, resultTypes: ["violations"],
                    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}))
                .violations.filter(rule => ["serious", "critical"].includes(rule.impact))
                .flatMap(rule => rule.nodes.map(node => `${rule.id} at ${node.target}: ${node.failureSummary}`))
                .join("\\n")
            """;
    private static final Set<String> CHECKED = ConcurrentHashMap.newKeySet();

    private Accessibility() {}

    /** A kind is an address without its numbers and ids, in one theme, with the dialog that is open. */
    static void checkOncePerKind(Page page) {
        String kind = URI.create(page.url()).getPath().replaceAll("[^/]*\\d[^/]*", "*")
                + page.evaluate(
                        "[document.documentElement.dataset.theme, document.querySelector('dialog[open]')?.id].join()");
        if (CHECKED.add(kind)) {
            page.evaluate("() => { if (!window.axe) { " + source() + "\n} }");
            assertThat((String) page.evaluate(CHECK))
                    .as("serious violations of accessibility at " + page.url())
                    .isEmpty();
        }
    }

    private static String source() {
        try {
            return new ClassPathResource(AXE).getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

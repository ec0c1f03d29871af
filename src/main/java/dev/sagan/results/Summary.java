package dev.sagan.results;

import static java.util.stream.Collectors.joining;

import dev.sagan.writeups.Confidence;
import dev.sagan.writeups.Syntax;
import dev.sagan.writeups.Wording;
import java.util.List;
import java.util.stream.Stream;

/**
 * The parts of a write-up, with their placeholders, whoever wrote them. The title and claim are plain text; the rest is Markdown.
 *
 * @param figure a figure's placeholder and its caption; blank for the run's own plot
 */
record Summary(
        String title,
        String claim,
        Confidence confidence,
        String confidenceReason,
        String motivation,
        String whatIRan,
        String results,
        List<String> nextSteps,
        String figure,
        String design) {
    private static final int MOST_ROWS = 20;

    Wording layOut(RunReport report) {
        String steps = nextSteps.size() == 1
                ? nextSteps.getFirst()
                : nextSteps.stream().map(step -> "\n- " + indented(step)).collect(joining());
        String bullets = item("Motivation", motivation)
                + item("What I ran", whatIRan)
                + item("Results", results)
                + (nextSteps.isEmpty() ? "" : item("Next steps", steps));
        String body = Stream.of(
                        bullets,
                        figure.contains("{{figure")
                                ? figure
                                : Figures.primary(report)
                                        .map(id -> "{{figure " + id + "}} " + figure)
                                        .orElse(""),
                        "Confidence: " + confidence + ". " + confidenceReason,
                        "<details id=\"design\">\n<summary>Design</summary>",
                        design,
                        parameters(report),
                        "</details>")
                .map(String::strip)
                .filter(block -> !block.isEmpty())
                .collect(joining("\n\n", "", "\n"));
        return new Wording(
                (report.isExploratory() ? "Exploratory. " : "") + title.replaceFirst("\\.$", "") + " (" + confidence
                        + " confidence)",
                claim,
                body);
    }

    private static String parameters(RunReport report) {
        return RunWords.varied(report).keySet().stream()
                .limit(MOST_ROWS)
                .map(name -> "| " + Syntax.MARKDOWN.literal(name) + " | {{plan." + name + "}} |\n")
                .collect(joining(
                        "",
                        "| Parameter | Value |\n|---|---|\n",
                        "| Jobs | {{run.jobs}} |\n| Commit | {{run.commit}} |"));
    }

    private static String item(String label, String markdown) {
        return "- **" + label + "** " + indented(markdown) + "\n";
    }

    private static String indented(String markdown) {
        return markdown.stripTrailing().replace("\n", "\n  ");
    }
}

package dev.sagan.results;

import static java.util.stream.Collectors.joining;

import dev.sagan.evidence.Plot;
import dev.sagan.plans.Prediction;
import dev.sagan.platform.Texts;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts of a write-up, whoever wrote them. The title and claim are plain text; the rest is Markdown. */
record Summary(
        String title,
        String claim,
        Confidence confidence,
        String confidenceReason,
        String motivation,
        String whatIRan,
        String results,
        List<String> nextSteps) {

    private static final int LONGEST_PART = 12_000;

    /** Lays the parts out, with the one plot. */
    Draft draft(RunReport report, UUID id, @Nullable UUID agentRunId) {
        Optional<Prediction> plotted = Stream.concat(report.primary().stream(), report.plan().predictions().stream())
                .filter(prediction ->
                        Plot.svg(prediction, report.findingsOf(prediction)).isPresent())
                .findFirst();
        String figure = plotted.flatMap(prediction -> Plot.caption(prediction, report.findingsOf(prediction)))
                .map(caption -> "![" + literal(caption) + "](" + CleanResult.figureUrl(id) + ")\n\n")
                .orElse("");
        String steps = nextSteps.size() == 1
                ? nextSteps.getFirst()
                : nextSteps.stream().map(step -> "\n- " + indented(step)).collect(joining());
        String body = item("Motivation", motivation)
                + item("What I ran", whatIRan)
                + item("Results", results)
                + (nextSteps.isEmpty() ? "" : item("Next steps", steps))
                + "\n" + figure
                + "Confidence: " + confidence + ". " + Texts.cut(confidenceReason, LONGEST_PART) + "\n";
        String suffix = " (" + confidence + " confidence)";
        var text = new ResultText(
                Texts.cut(
                                (report.isExploratory() ? "Exploratory. " : "") + title.replaceFirst("\\.$", ""),
                                ResultText.LONGEST_TITLE - suffix.length())
                        + suffix,
                Texts.cut(claim, ResultText.LONGEST_CLAIM),
                body,
                confidence);
        return new Draft(
                id,
                new CleanResult.Source(report.run().experimentId(), report.run().id(), agentRunId),
                text,
                plotted.flatMap(prediction -> Plot.svg(prediction, report.findingsOf(prediction)))
                        .orElse(null),
                report.outputs().stream().map(output -> output.artifact().id()).toList());
    }

    /** Markdown that shows exactly this text, on one line. */
    static String literal(String text) {
        return text.strip().replaceAll("\\s+", " ").replaceAll("[\\\\`*\\[\\]<&|]|(?<!\\w)_|_(?!\\w)", "\\\\$0");
    }

    private static String item(String label, String markdown) {
        return "- **" + label + "** " + indented(Texts.cut(markdown, LONGEST_PART)) + "\n";
    }

    private static String indented(String markdown) {
        return markdown.stripTrailing().replace("\n", "\n  ");
    }
}

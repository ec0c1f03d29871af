package dev.sagan.results;

import static java.util.stream.Collectors.joining;

import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Verdict;
import dev.sagan.plans.Heading;
import dev.sagan.plans.Prediction;
import dev.sagan.platform.Texts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** A write-up built from the plan and the data alone. It needs no model, and interprets nothing. */
public final class FactualDraft {
    private static final int MOST_FINDINGS_LISTED = 6;

    private FactualDraft() {}

    public static Draft of(RunReport report) {
        String goal = report.plan().section(Heading.GOAL).orElse("").strip().split("\\R\\s*\\R", 2)[0];
        return new Summary(
                        title(report),
                        claim(report),
                        Confidence.LOW,
                        "This draft was built from the data alone, and nobody has yet judged the design.",
                        goal,
                        whatRan(report),
                        results(report),
                        nextSteps(report))
                .draft(report, UUID.randomUUID(), null);
    }

    private static String title(RunReport report) {
        return report.primary()
                .map(primary -> {
                    List<Verdict> verdicts = report.findingsOf(primary).stream()
                            .map(Finding::verdict)
                            .distinct()
                            .toList();
                    String verdict = verdicts.size() == 1 ? verdicts.getFirst().label() : "mixed";
                    return verdict.substring(0, 1).toUpperCase(Locale.ROOT) + verdict.substring(1) + ": "
                            + primary.claim();
                })
                .orElse("No prediction tested: " + report.plan().title());
    }

    private static String claim(RunReport report) {
        if (report.findings().isEmpty()) {
            return "The jobs ran to their end. The plan sealed no prediction, so there is no verdict.";
        }
        return Texts.count(report.findings().size(), "verdict")
                + (report.isExploratory() ? " on revised" : " on sealed") + " predictions: "
                + FindingText.tally(report.findings()) + ".";
    }

    private static String whatRan(RunReport report) {
        Map<String, Set<String>> varied = new TreeMap<>();
        report.plan()
                .jobs()
                .forEach(job -> job.variables()
                        .forEach((name, value) -> varied.computeIfAbsent(name, key -> new LinkedHashSet<>())
                                .add(value)));
        String over = varied.entrySet().stream()
                .map(variable ->
                        variable.getKey() + " (" + Texts.cut(String.join(", ", variable.getValue()), 120) + ")")
                .collect(joining(" and "));
        return Summary.literal("I ran " + Texts.count(report.jobs().size(), "job")
                + (over.isEmpty() ? "" : " over " + over) + " at commit " + Texts.shortHash(report.commit())
                + ", and stored " + Texts.count(report.outputs().size(), "verified output") + "."
                + report.gates().summary().map(skips -> " " + skips).orElse(""));
    }

    private static String results(RunReport report) {
        Optional<Prediction> primary = report.primary();
        if (primary.isEmpty()) {
            return claim(report);
        }
        Prediction main = primary.get();
        String expected = "I expected " + PredictionText.quantity(main) + ", to be "
                + main.expect().describe() + ", with " + PredictionText.unit(main) + ". ";
        // What went against the plan is named, however the headline came out.
        Stream<Finding> contrary = report.findings().stream()
                .filter(finding -> !finding.id().equals(main.id()) && finding.verdict() != Verdict.SUPPORTED);
        List<String> sentences = Stream.concat(report.findingsOf(main).stream(), contrary)
                .map(finding -> FindingText.name(finding)
                        + (finding.id().equals(main.id())
                                ? ""
                                : ", \"" + report.predictionOf(finding).claim() + "\",")
                        + " is " + finding.verdict().label() + ": " + FindingText.measurement(finding) + ".")
                .toList();
        String rest = sentences.size() > MOST_FINDINGS_LISTED ? " The table has the rest." : "";
        return Summary.literal(
                expected + sentences.stream().limit(MOST_FINDINGS_LISTED).collect(joining(" ")) + rest);
    }

    private static List<String> nextSteps(RunReport report) {
        List<String> steps = new ArrayList<>();
        idsWith(report, Verdict.UNINTERPRETABLE)
                .ifPresent(ids -> steps.add("Mend what left " + ids + " uninterpretable, and run again."));
        idsWith(report, Verdict.INCONCLUSIVE)
                .ifPresent(ids -> steps.add("Add independent units to decide " + ids + "."));
        idsWith(report, Verdict.REFUTED).ifPresent(ids -> steps.add("Find out why " + ids + " did not hold."));
        if (report.findings().isEmpty()) {
            steps.add("Add a predictions block to the plan, so that the next run gives a verdict.");
        }
        return steps.isEmpty()
                ? List.of("Every prediction held. Check that the code measured what the plan says.")
                : steps;
    }

    private static Optional<String> idsWith(RunReport report, Verdict verdict) {
        String ids = report.findings().stream()
                .filter(finding -> finding.verdict() == verdict)
                .map(Finding::id)
                .distinct()
                .collect(joining(", "));
        return Optional.of(Summary.literal(ids)).filter(text -> !text.isEmpty());
    }
}

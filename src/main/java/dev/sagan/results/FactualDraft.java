package dev.sagan.results;

import static java.util.stream.Collectors.joining;

import dev.sagan.artifacts.Artifact;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.RowSearch;
import dev.sagan.evidence.Verdict;
import dev.sagan.plans.Prediction;
import dev.sagan.writeups.Checks;
import dev.sagan.writeups.Confidence;
import dev.sagan.writeups.Syntax;
import dev.sagan.writeups.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A write-up built from the plan and the data alone. It needs no model, interprets nothing, and types no number. */
final class FactualDraft {
    private static final int MOST_FINDINGS_LISTED = 6;
    private static final int LONGEST_CLAIM_IN_TITLE = 240;
    private static final long LARGEST_FILE_SAMPLED = 20_000_000;

    private FactualDraft() {}

    static Wording of(RunReport report, boolean withSamples) {
        return new Summary(
                        title(report),
                        claim(report),
                        Confidence.LOW,
                        "This draft was built from the data alone, and nobody has yet judged the design.",
                        "{{plan.goal}}",
                        whatRan(report),
                        results(report),
                        nextSteps(report),
                        "",
                        design(report, withSamples))
                .layOut(report);
    }

    /** For the primary prediction: what is measured, and how it is judged. */
    static String design(RunReport report, boolean withSamples) {
        Optional<Prediction> primary = report.primary();
        String terms = primary.map(main -> ("%s is {{%s.quantity}}, with {{%2$s.unit}}. Its verdict is supported "
                                + "if the whole interval meets the expectation, and refuted if none of it does. Method: {{%s.method}}.\n\n")
                        .formatted(
                                name(main.id()),
                                main.id(),
                                address(report, report.findingsOf(main).getFirst())))
                .orElse("");
        return terms
                + primary.filter(main -> withSamples)
                        .flatMap(main -> sampled(report, main))
                        .map(path -> ("{{sample " + path + "}}\n\n").repeat(3))
                        .orElse("No samples are shown, as no prediction reads a small table of several rows.");
    }

    private static Optional<String> sampled(RunReport report, Prediction prediction) {
        List<Artifact> read = report.outputs().stream()
                .map(RunReport.Output::artifact)
                .filter(file -> prediction.data().matches(file.path()))
                .toList();
        boolean fit = prediction.rows() == null
                && read.stream().allMatch(file -> RowSearch.isTable(file.path()))
                && read.stream().mapToLong(Artifact::bytes).sum() <= LARGEST_FILE_SAMPLED;
        // A placeholder holds no braces, and a star matches whatever they do.
        return Optional.of(prediction.data().text().replaceAll("\\{[^{}]*}", "*"))
                .filter(path -> fit && !read.isEmpty());
    }

    private static String title(RunReport report) {
        return report.primary()
                .map(primary -> {
                    List<Verdict> verdicts = report.findingsOf(primary).stream()
                            .map(Finding::verdict)
                            .distinct()
                            .toList();
                    String claim = primary.claim().isBlank() || primary.claim().length() > LONGEST_CLAIM_IN_TITLE
                            ? "the primary prediction"
                            : Checks.isPlainSentence(primary.claim())
                                    ? Syntax.PLAIN.literal(primary.claim())
                                    : "{{" + primary.id() + ".claim}}";
                    return StringUtils.capitalize(
                                    verdicts.size() == 1 ? verdicts.getFirst().label() : "mixed") + ": " + claim;
                })
                .orElse("No prediction tested: {{plan.title}}");
    }

    private static String claim(RunReport report) {
        if (report.findings().isEmpty()) {
            return "The jobs ran to their end. The plan sealed no prediction, so there is no verdict.";
        }
        return "Verdicts on the " + (report.isExploratory() ? "revised" : "sealed") + " predictions: {{run.verdicts}}.";
    }

    private static String whatRan(RunReport report) {
        String over = RunWords.varied(report).keySet().stream()
                .map(name -> Syntax.MARKDOWN.literal(name) + " ({{plan." + name + "}})")
                .collect(joining(" and "));
        return "I ran {{run.jobs}} " + (report.jobs().size() == 1 ? "job" : "jobs")
                + (over.isEmpty() ? "" : " over " + over)
                + " at commit {{run.commit}}, and stored {{run.outputs}} verified "
                + (report.outputs().size() == 1 ? "output." : "outputs.")
                + (report.gates().summary().isPresent() ? " {{run.skipped}}" : "");
    }

    private static String results(RunReport report) {
        Optional<Prediction> primary = report.primary();
        if (primary.isEmpty()) {
            return claim(report);
        }
        Prediction main = primary.get();
        String expected =
                "I expected {{%s.quantity}}, to be {{%1$s.expect}}, with {{%1$s.unit}}. ".formatted(main.id());
        // What went against the plan is named, however the headline came out.
        Stream<Finding> contrary = report.findings().stream()
                .filter(finding -> !finding.id().equals(main.id()) && finding.verdict() != Verdict.SUPPORTED);
        List<String> sentences = Stream.concat(report.findingsOf(main).stream(), contrary)
                .map(finding ->
                        (finding.group().isEmpty() ? name(finding.id()) : "{{" + address(report, finding) + ".name}}")
                                + (finding.id().equals(main.id()) ? "" : ", \"{{" + finding.id() + ".claim}}\",")
                                + " is " + finding.verdict().label() + ": {{" + address(report, finding)
                                + ".summary}}.")
                .toList();
        String rest = sentences.size() > MOST_FINDINGS_LISTED ? " The table has the rest." : "";
        return expected + sentences.stream().limit(MOST_FINDINGS_LISTED).collect(joining(" ")) + rest;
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
        return report.findings().stream()
                .filter(finding -> finding.verdict() == verdict)
                .map(Finding::id)
                .distinct()
                .map(FactualDraft::name)
                .reduce((first, second) -> first + ", " + second);
    }

    /** An id such as "2" would be taken for a typed number. */
    private static String name(String id) {
        return Checks.isPlainSentence(id) ? Syntax.MARKDOWN.literal(id) : "{{" + id + ".id}}";
    }

    private static String address(RunReport report, Finding finding) {
        return PredictionValues.address(finding, report.findingsOf(report.predictionOf(finding)));
    }
}

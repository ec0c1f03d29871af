package dev.sagan.results;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.evidence.Arm;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.RowSearch;
import dev.sagan.plans.Heading;
import dev.sagan.plans.Prediction;
import dev.sagan.platform.Texts;
import dev.sagan.writeups.NumberFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The placeholders that a writer can use, with what each would show. It reads no file. */
public record Catalogue(List<Section> sections) {
    private static final int MOST_FILES = 10;
    private static final List<Map.Entry<String, String>> FIELDS = List.of(
            Map.entry("summary", "the estimate, its interval and n"),
            Map.entry("estimate", "the estimate"),
            Map.entry("low", "the low end of its interval"),
            Map.entry("high", "the high end of its interval"),
            Map.entry("n", "independent units in the smallest arm"),
            Map.entry("missing", "missing values"));

    public record Section(String title, String note, List<Entry> entries) {}

    /** One that reads a file or draws has no value here. */
    public record Entry(String placeholder, @Nullable String value, String meaning) {}

    public static Catalogue of(Grounds grounds) {
        List<Section> sections = new ArrayList<>(predictions("", grounds.report()));
        sections.add(new Section("Figure, samples and fields", "", files(grounds.report())));
        sections.add(new Section(
                "The plan and the run",
                "",
                RunWords.of(grounds.report()).entrySet().stream()
                        .map(word -> new Entry(braced(word.getKey()), Texts.cut(word.getValue(), 120), ""))
                        .toList()));
        for (FollowUpReport followUp : grounds.followUps()) {
            RunReport found = followUp.report();
            String setup = found == null
                    ? ""
                    : found.plan()
                            .section(Heading.EXPERIMENTAL_SETUP)
                            .map(text -> " Its setup: " + text.strip())
                            .orElse("");
            sections.add(new Section(
                    "Follow-up, a separate experiment: " + followUp.experiment().title(),
                    followUp.standing() + setup,
                    List.of(new Entry(
                            braced(Grounds.prefix(followUp) + "name"),
                            "#" + followUp.experiment().number(),
                            "its name"))));
            if (found != null) {
                sections.addAll(predictions(Grounds.prefix(followUp), found));
            }
        }
        return new Catalogue(sections);
    }

    /** For an agent or a terminal. */
    public String text() {
        StringBuilder text = new StringBuilder();
        for (Section section : sections) {
            text.append('\n')
                    .append((section.title() + "\n" + section.note()).strip())
                    .append('\n');
            for (Entry entry : section.entries()) {
                text.append(entry.placeholder())
                        .append(entry.value() == null ? "" : " = " + entry.value())
                        .append(entry.meaning().isEmpty() ? "" : ", " + entry.meaning())
                        .append('\n');
            }
        }
        return text.toString().strip();
    }

    private static List<Section> predictions(String prefix, RunReport report) {
        return report.findings().stream()
                .map(finding -> {
                    Prediction prediction = report.predictionOf(finding);
                    String note = "Expected %s. Verdict: %s. %s"
                            .formatted(
                                    prediction.expect().describe(),
                                    finding.verdict().label(),
                                    requireNonNullElse(finding.reason(), ""));
                    return new Section(
                            FindingText.name(finding) + ": " + prediction.claim(),
                            note.strip(),
                            entries(prefix, report, finding));
                })
                .toList();
    }

    private static List<Entry> entries(String prefix, RunReport report, Finding finding) {
        Prediction prediction = report.predictionOf(finding);
        String address = prefix + PredictionValues.address(finding, report.findingsOf(prediction));
        PredictionValues values = new PredictionValues(report, prediction, List.of(finding), false);
        List<Entry> entries = new ArrayList<>();
        FIELDS.forEach(field -> values.find(field.getKey())
                .ifPresent(value ->
                        entries.add(new Entry(braced(address + "." + field.getKey()), value, field.getValue()))));
        if (finding.arms().size() > 1) {
            for (Arm arm : finding.arms()) {
                entries.add(new Entry(
                        braced(address + "[" + PredictionValues.quoted(arm.label()) + "].mean"),
                        NumberFormat.USUAL.measure(arm.mean()),
                        "the mean of " + arm.label()));
            }
        }
        return entries;
    }

    private static List<Entry> files(RunReport report) {
        List<Entry> entries = new ArrayList<>();
        Figures.primary(report)
                .ifPresent(id ->
                        entries.add(new Entry(braced("figure " + id), null, "the plot; a caption may follow it")));
        report.outputs().stream()
                .map(output -> output.artifact().path())
                .filter(RowSearch::isTable)
                .distinct()
                .limit(MOST_FILES)
                .forEach(path -> {
                    entries.add(new Entry(braced("sample " + path), null, "a random row"));
                    entries.add(new Entry(
                            braced(path + (path.endsWith(".json") ? ":KEY" : "[row=1]:COLUMN")), null, "one field"));
                });
        return entries;
    }

    private static String braced(String name) {
        return "{{" + name + "}}";
    }
}

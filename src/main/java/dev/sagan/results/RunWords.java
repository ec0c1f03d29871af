package dev.sagan.results;

import dev.sagan.plans.Heading;
import dev.sagan.platform.Texts;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** The placeholders for what the plan and the run's record say, by name. */
final class RunWords {
    private RunWords() {}

    static Map<String, String> of(RunReport report) {
        Map<String, String> words = new LinkedHashMap<>();
        String goal = report.plan().section(Heading.GOAL).orElse("").strip().split("\\R\\s*\\R", 2)[0];
        words.put(
                "plan.goal",
                Texts.cut(
                        TextContentRenderer.builder()
                                .build()
                                .render(Parser.builder().build().parse(goal)),
                        4000));
        words.put("plan.title", Texts.cut(report.plan().title(), 220));
        varied(report)
                .forEach(
                        (name, values) -> words.putIfAbsent("plan." + name, Texts.cut(String.join(", ", values), 120)));
        words.put("run.jobs", String.valueOf(report.jobs().size()));
        words.put("run.outputs", String.valueOf(report.outputs().size()));
        words.put("run.commit", Texts.shortHash(report.commit()));
        words.put("run.verdicts", report.findings().isEmpty() ? "none" : FindingText.tally(report.findings()));
        report.gates().summary().ifPresent(skipped -> words.put("run.skipped", skipped));
        return words;
    }

    /** The matrix variables, with their values. */
    static Map<String, Set<String>> varied(RunReport report) {
        Map<String, Set<String>> varied = new TreeMap<>();
        report.plan()
                .jobs()
                .forEach(job -> job.variables()
                        .forEach((name, value) -> varied.computeIfAbsent(name, key -> new LinkedHashSet<>())
                                .add(value)));
        return varied;
    }
}

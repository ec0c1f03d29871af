package dev.sagan.results;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.agents.WriteUp;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Numbers;
import dev.sagan.experiments.Experiment;
import dev.sagan.plans.Heading;
import dev.sagan.plans.Plan;
import dev.sagan.plans.Prediction;
import dev.sagan.platform.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An agent's write-up, in which the server supplies every measured number. */
public final class BoundWriteUp {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{\\s*([^{}]*?)\\s*}}");

    // Digits inside a word, as in H1 or a commit's id, are a name and not a number.
    private static final Pattern NUMBER = Pattern.compile(
            "(?<![\\p{L}\\d])(?<![\\p{L}\\d]_)(?<!\\d\\.)\\.?\\d+(?:[.,]\\d+)*(?:[eE]-?\\d+)?+(?!\\p{XDigit}{4})");

    private final RunReport report;
    private final Map<String, String> values = new LinkedHashMap<>();
    private final Set<String> settings = new HashSet<>();
    private final StringBuilder catalogue = new StringBuilder();

    public BoundWriteUp(RunReport report, List<FollowUpReport> followUps) {
        this.report = report;
        bind("", report);
        for (FollowUpReport followUp : followUps) {
            Experiment child = followUp.experiment();
            String prefix = "followup" + child.number() + ".";
            catalogue.append(
                    "\nFollow-up, a separate experiment: %s\n%s\n".formatted(child.title(), followUp.standing()));
            bind(prefix + "name", "#" + child.number(), "its name");
            RunReport found = followUp.report();
            if (found != null) {
                found.plan()
                        .section(Heading.EXPERIMENTAL_SETUP)
                        .ifPresent(setup -> catalogue.append("Its setup: %s\n".formatted(setup.strip())));
                bind(prefix, found);
            }
        }
    }

    /** The verdicts and their placeholders, for the agent to read. */
    public String catalogue() {
        return catalogue.toString();
    }

    /** Why the write-up cannot be published, one line for each fault. */
    public List<String> faults(WriteUp writeUp) {
        List<String> faults = new ArrayList<>();
        String all = Stream.concat(
                        Stream.of(
                                writeUp.title(),
                                writeUp.claim(),
                                writeUp.confidenceReason(),
                                writeUp.motivation(),
                                writeUp.whatIRan(),
                                writeUp.results()),
                        Stream.concat(
                                writeUp.nextSteps().stream(),
                                writeUp.replies().stream().map(WriteUp.Reply::text)))
                .collect(joining("\n"));
        PLACEHOLDER
                .matcher(all)
                .results()
                .map(placeholder -> placeholder.group(1))
                .filter(name -> !values.containsKey(name))
                .distinct()
                .forEach(name -> faults.add("{{" + name + "}} is not a listed placeholder."));
        numbersIn(PLACEHOLDER.matcher(all).replaceAll(" ")).stream()
                .filter(number -> !settings.contains(number))
                .forEach(number -> faults.add(
                        "The number " + number + " is neither a placeholder nor one of the plan's settings."));
        return faults;
    }

    /** For a write-up with no faults. */
    public Draft draft(WriteUp writeUp, UUID agentRunId) {
        return summary(writeUp).draft(report, UUID.randomUUID(), agentRunId);
    }

    /** As the next version of a result. */
    public ResultText text(WriteUp writeUp, UUID resultId) {
        return summary(writeUp).draft(report, resultId, null).text();
    }

    public List<WriteUp.Reply> replies(WriteUp writeUp) {
        return writeUp.replies().stream()
                .map(reply -> new WriteUp.Reply(
                        reply.comment(), reply.addressed(), Texts.cut(fill(reply.text()), WriteUp.Reply.LONGEST)))
                .toList();
    }

    private Summary summary(WriteUp writeUp) {
        return new Summary(
                fill(writeUp.title()),
                fill(writeUp.claim()),
                Confidence.valueOf(writeUp.confidence()),
                fill(writeUp.confidenceReason()),
                fill(writeUp.motivation()),
                fill(writeUp.whatIRan()),
                fill(writeUp.results()),
                writeUp.nextSteps().stream().map(this::fill).toList());
    }

    private void bind(String prefix, RunReport run) {
        settings.addAll(numbersIn(settings(run.plan())));
        bind(prefix + "jobs", String.valueOf(run.jobs().size()), "jobs that ran");
        for (Prediction prediction : run.plan().predictions()) {
            List<Finding> findings = run.findingsOf(prediction);
            for (int group = 0; group < findings.size(); group++) {
                bind(
                        prefix + prediction.id() + (findings.size() == 1 ? "" : ".group" + (group + 1)),
                        findings.get(group),
                        prediction);
            }
        }
    }

    private void bind(String name, Finding finding, Prediction prediction) {
        catalogue.append("\n%s: %s\nExpected %s. Verdict: %s. %s\n"
                .formatted(
                        FindingText.name(finding),
                        prediction.claim(),
                        prediction.expect().describe(),
                        finding.verdict().label(),
                        requireNonNullElse(finding.reason(), "")));
        bind(name + ".estimate", finding.estimate(), "the estimate");
        bind(name + ".low", finding.low(), "the low end of its interval");
        bind(name + ".high", finding.high(), "the high end of its interval");
        bind(name + ".level", FindingText.percent(finding.level()) + "%", "the interval's level");
        bind(name + ".n", String.valueOf(finding.n()), "independent units in the smallest arm");
        bind(name + ".missing", String.valueOf(finding.missing()), "missing values");
        for (int arm = 0; arm < finding.arms().size(); arm++) {
            bind(
                    name + ".arm" + (arm + 1) + ".mean",
                    finding.arms().get(arm).mean(),
                    "the mean of " + finding.arms().get(arm).label());
        }
    }

    private void bind(String name, @Nullable Double value, String meaning) {
        if (value != null) {
            bind(name, Numbers.format(value), meaning);
        }
    }

    private void bind(String name, String value, String meaning) {
        values.put(name, value);
        catalogue.append("{{%s}} = %s, %s\n".formatted(name, value, meaning));
    }

    private String fill(String text) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(placeholder -> Matcher.quoteReplacement(requireNonNull(values.get(placeholder.group(1)))));
    }

    /** What the plan fixes. What it guesses, under Hypothesis or Likely Clean Result, must not pass for a measurement. */
    private static String settings(Plan plan) {
        Stream<String> prose = Stream.of(Heading.EXPERIMENTAL_SETUP, Heading.COMPUTE_AND_HARDWARE)
                .flatMap(heading -> plan.section(heading).stream());
        Stream<String> jobs = plan.jobs().stream()
                .map(job ->
                        job.command() + " " + String.join(" ", job.variables().values()) + " "
                                + String.join(" ", job.env().values()));
        Stream<String> predictions = plan.predictions().stream()
                .map(prediction -> prediction.claim() + " "
                        + prediction.expect().describe() + " " + FindingText.percent(prediction.level()));
        return Stream.of(prose, jobs, predictions).flatMap(part -> part).collect(joining("\n"));
    }

    private static Set<String> numbersIn(String text) {
        return NUMBER.matcher(text)
                .results()
                .map(number -> number.group())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}

package dev.sagan.plans;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A plan that passed its check.
 *
 * @param text exactly what was checked
 */
public record Plan(
        String text,
        List<Section> sections,
        List<JobSpec> jobs,
        List<Prediction> predictions,
        List<Gate> gates,
        Cost cost,
        Limits budget) {

    /** Part of the seal. It rises whenever the same text would come to mean something else. */
    public static final int FORMAT_VERSION = 1;

    public Plan {
        sections = List.copyOf(sections);
        jobs = List.copyOf(jobs);
        predictions = List.copyOf(predictions);
        gates = List.copyOf(gates);
    }

    public Optional<String> section(Heading heading) {
        return sections.stream()
                .filter(section -> heading.matches(section.title()))
                .map(Section::body)
                .findFirst();
    }

    /** The top-level heading, or else the Goal's first sentence: plain text of at most 300 characters. */
    public String title() {
        return Titles.of(text, section(Heading.GOAL).orElse(""));
    }

    /** If every job ran to its deadline. */
    public double worstCaseGpuHours() {
        return jobs.stream()
                        .mapToDouble(job -> job.machine() == null
                                ? 0
                                : job.machine().gpuCount()
                                        * (double) job.deadline().toSeconds())
                        .sum()
                / Duration.ofHours(1).toSeconds();
    }
}

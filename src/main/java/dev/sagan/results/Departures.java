package dev.sagan.results;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.compute.Hardware;
import dev.sagan.compute.Job;
import dev.sagan.compute.RanOn;
import dev.sagan.compute.Rental;
import dev.sagan.evidence.Finding;
import dev.sagan.experiments.Route;
import dev.sagan.plans.DataSources;
import dev.sagan.plans.Machine;
import dev.sagan.plans.Prediction;
import dev.sagan.platform.Texts;
import dev.sagan.results.Difference.Aspect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where a run departed from its sealed plan. */
final class Departures {
    private static final int MOST_JOBS_NAMED = 3;
    // The part of a GPU's name that every spelling has: H100 in "H100 SXM" and in "NVIDIA H100 80GB HBM3".
    private static final Pattern MODEL = Pattern.compile("(?:\\b[A-Z]{1,2})?\\d+");

    record Departure(Aspect aspect, String actual, String planned) {}

    private Departures() {}

    static List<Difference> of(RunReport report, List<Placement> placements) {
        Map<String, String> backends = new HashMap<>();
        report.seal().plan().jobs().forEach(job -> backends.put(job.name(), job.backend()));
        // An agent's commit is made after the approval, so there the plan names only where it starts.
        String commit = report.seal().plan().route() == Route.AGENT
                ? report.commit()
                : report.seal().plan().baseCommit();
        Map<Departure, List<Placement>> found = new LinkedHashMap<>();
        for (Placement placement : placements) {
            of(placement, requireNonNull(backends.get(placement.name())), commit)
                    .forEach(departure -> found.computeIfAbsent(departure, absent -> new ArrayList<>())
                            .add(placement));
        }
        List<Difference> differences = new ArrayList<>();
        found.forEach((departure, jobs) -> differences.add(new Difference(
                Difference.Between.PLAN_AND_RUN,
                departure.aspect(),
                report.plan().predictions().stream()
                        .filter(prediction -> report.jobsReadBy(prediction).stream()
                                .anyMatch(jobs.stream().map(Placement::job).toList()::contains))
                        .map(Prediction::id)
                        .toList(),
                name(jobs) + " ran " + departure.actual() + ", where the plan has " + departure.planned() + ".")));
        differences.addAll(onPartOfTheirData(report));
        for (Finding finding : report.findings()) {
            FindingText.otherInterval(finding, report.predictionOf(finding))
                    .ifPresent(message -> differences.add(new Difference(
                            Difference.Between.PLAN_AND_RUN, Aspect.INTERVAL, List.of(finding.id()), message)));
        }
        return differences;
    }

    /** "train/0, train/1, train/2 and 5 more". */
    static String name(List<Placement> jobs) {
        return jobs.stream()
                        .limit(MOST_JOBS_NAMED)
                        .map(placement -> placement.job().describe())
                        .collect(joining(", "))
                + (jobs.size() > MOST_JOBS_NAMED ? " and " + (jobs.size() - MOST_JOBS_NAMED) + " more" : "");
    }

    static List<Departure> of(Placement placement, String backend, String commit) {
        Job job = placement.job();
        List<Departure> departures = new ArrayList<>();
        if (!job.launch().commit().equals(commit)) {
            departures.add(new Departure(
                    Aspect.COMMIT, "commit " + Texts.shortHash(job.launch().commit()), Texts.shortHash(commit)));
        }
        if (!job.backend().equals(backend)) {
            departures.add(new Departure(Aspect.BACKEND, "on back end " + job.backend(), backend));
        }
        Hardware hardware = job.launch().hardware();
        if (hardware == null) {
            return departures;
        }
        Machine asked = hardware.asked();
        if (isOtherGpu(asked, placement)) {
            departures.add(new Departure(
                    Aspect.GPU,
                    "on " + placement.gpus(),
                    asked.gpuCount() + " × " + requireNonNullElse(asked.gpuType(), "GPU")));
        }
        if (asked.image() != null && !asked.image().equals(placement.image())) {
            departures.add(new Departure(
                    Aspect.IMAGE,
                    placement.image().isEmpty() ? "in no container" : "in " + placement.image(),
                    "the image " + asked.image()));
        }
        return departures;
    }

    private static boolean isOtherGpu(Machine asked, Placement placement) {
        Rental rented = placement.machine();
        if (rented != null
                && (placement.gpuCount() != asked.gpuCount() || !Objects.equals(rented.gpuType(), asked.gpuType()))) {
            return true;
        }
        RanOn ranOn = placement.job().ranOn();
        Matcher model = MODEL.matcher(requireNonNullElse(asked.gpuType(), "").toUpperCase(Locale.ROOT));
        if (ranOn == null || !model.find()) {
            return false;
        }
        Pattern same = Pattern.compile(model.group() + "(?!\\d)");
        return ranOn.gpus().stream()
                .anyMatch(gpu ->
                        !same.matcher(gpu.name().toUpperCase(Locale.ROOT)).find());
    }

    private static List<Difference> onPartOfTheirData(RunReport report) {
        Set<String> skipped = report.gates().skipped().keySet();
        List<Difference> differences = new ArrayList<>();
        for (Prediction prediction : report.plan().predictions()) {
            String absent = DataSources.of(prediction, report.plan().jobs()).certain().stream()
                    .filter(skipped::contains)
                    .collect(joining(", "));
            if (!absent.isEmpty()
                    && report.findingsOf(prediction).stream().anyMatch(finding -> finding.reason() == null)) {
                differences.add(new Difference(
                        Difference.Between.PLAN_AND_RUN,
                        Aspect.DATA,
                        List.of(prediction.id()),
                        prediction.id() + " was judged on part of its planned data, without that of " + absent + "."));
            }
        }
        return differences;
    }
}

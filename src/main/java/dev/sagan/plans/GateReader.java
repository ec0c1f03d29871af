package dev.sagan.plans;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads each job's {@code when}, once the predictions are known. A gate waits only for earlier jobs, which rules out cycles. */
final class GateReader {
    private static final String OWNER = "owner";

    private final List<JobEntry> entries;
    private final List<JobSpec> templates;
    private final Map<String, Prediction> predictions = new LinkedHashMap<>();
    private final Map<String, Set<String>> ancestors = new HashMap<>();

    private GateReader(List<JobEntry> entries, List<Prediction> predictions) {
        this.entries = entries;
        this.templates = entries.stream().map(JobEntry::template).toList();
        predictions.forEach(prediction -> this.predictions.put(prediction.id(), prediction));
    }

    /** Reads nothing while an error hides jobs, outputs or predictions, as every complaint would be a guess. */
    static List<Gate> read(JobReader.Jobs jobs, List<Prediction> predictions, boolean predictionsKnown) {
        return predictionsKnown && jobs.complete() && jobs.entries().stream().allMatch(JobEntry::outputsKnown)
                ? new GateReader(jobs.entries(), predictions).gates()
                : List.of();
    }

    private List<Gate> gates() {
        List<Gate> gates = new ArrayList<>();
        Set<String> earlier = new LinkedHashSet<>();
        for (JobEntry entry : entries) {
            JobSpec job = entry.template();
            Value when = entry.when();
            List<String> words = when == null ? List.of() : when.names();
            List<String> ids = words.stream().filter(predictions::containsKey).toList();
            Set<String> after = new LinkedHashSet<>(job.needs());
            if (when != null) {
                checkWords(when, words);
                ids.forEach(id -> after.addAll(sourcesOf(id, job.name(), earlier, when)));
                // With nothing else to wait for, the owner would be asked before there is anything to see.
                if (after.isEmpty()) {
                    after.addAll(earlier);
                }
            }
            Set<String> before = new HashSet<>(after);
            after.forEach(name -> before.addAll(ancestors.getOrDefault(name, Set.of())));
            ancestors.put(job.name(), before);
            if (when != null) {
                gates.add(new Gate(
                        job.name(),
                        ids,
                        words.contains(OWNER),
                        List.copyOf(after),
                        stretch(before),
                        stretch(heldBy(job))));
            }
            earlier.add(job.name());
        }
        return gates;
    }

    private void checkWords(Value when, List<String> words) {
        List<String> known =
                Stream.concat(predictions.keySet().stream(), Stream.of(OWNER)).toList();
        if (when.isList() && when.items().isEmpty()) {
            when.error("`when` is an empty list. Name the predictions that must be supported, or write `owner`.");
        }
        if (words.contains(OWNER) && predictions.containsKey(OWNER)) {
            when.error("`when: owner` asks you, but a prediction has that id too. Rename the prediction.");
        }
        words.stream()
                .filter(word -> !known.contains(word))
                .forEach(word -> when.error("There is no prediction `" + word + "`. " + Spelling.advice(word, known)));
    }

    /** The earlier jobs that the prediction reads, and that those which it requires read. */
    private Set<String> sourcesOf(String id, String job, Set<String> earlier, Value when) {
        Prediction prediction = requireNonNull(predictions.get(id));
        DataSources sources = DataSources.of(prediction, templates);
        Set<String> usable = new LinkedHashSet<>(sources.possible());
        usable.retainAll(earlier);
        String narrow = "narrow `" + id + "` to earlier jobs, as in `where: {job: "
                + usable.stream().findFirst().orElse("pilot") + "}`.";
        String opening = "Job `" + job + "` waits for `" + id + "`, which ";
        if (sources.possible().isEmpty()) {
            when.error(opening + "reads no job's output. Check its `data` and its `where`.");
        }
        for (String source : sources.possible()) {
            if (earlier.contains(source)) {
                continue;
            }
            String whose =
                    source.equals(job) ? "that job's own output" : "the output of the later job `" + source + "`";
            if (usable.isEmpty() || sources.certain().contains(source)) {
                when.error(opening + "reads " + whose + ". "
                        + (source.equals(job)
                                ? "Have a pilot job write that data, and "
                                : "Move that job above this one, or ")
                        + narrow);
            } else {
                when.warning(opening + "could also match " + whose + ". The gate is judged without it; to be sure, "
                        + narrow);
            }
        }
        prediction.requires().forEach(required -> usable.addAll(sourcesOf(required, job, earlier, when)));
        return usable;
    }

    private Set<String> heldBy(JobSpec gated) {
        Set<String> held = new HashSet<>(Set.of(gated.name()));
        for (JobSpec job : templates) {
            if (job.needs().stream().anyMatch(held::contains)) {
                held.add(job.name());
            }
        }
        return held;
    }

    private Gate.Stretch stretch(Set<String> names) {
        List<JobEntry> within = entries.stream()
                .filter(entry -> names.contains(entry.template().name()))
                .toList();
        return new Gate.Stretch(
                within.stream().map(entry -> entry.template().name()).toList(),
                within.stream()
                        .map(entry -> entry.apiUsd()
                                .multiply(BigDecimal.valueOf(entry.matrix().size())))
                        .reduce(BigDecimal.ZERO, BigDecimal::add));
    }
}

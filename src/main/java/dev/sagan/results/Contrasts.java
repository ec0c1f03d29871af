package dev.sagan.results;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sagan.compute.Packages;
import dev.sagan.plans.Prediction;
import dev.sagan.platform.Texts;
import dev.sagan.results.Difference.Aspect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds what differs between jobs that are taken to be alike: those that a prediction reads, or a job and its rerun. */
final class Contrasts {
    private static final int MOST_NAMED = 4;
    private static final List<Aspect> COMPARED =
            List.of(Aspect.COMMIT, Aspect.BACKEND, Aspect.GPU, Aspect.DRIVER, Aspect.IMAGE, Aspect.PACKAGES);

    private Contrasts() {}

    /** Predictions that read the same jobs share their flags. */
    static List<Difference> betweenArms(RunReport report, List<Placement> placements) {
        Map<Set<UUID>, List<String>> readers = new LinkedHashMap<>();
        for (Prediction prediction : report.plan().predictions()) {
            Set<UUID> jobs =
                    report.jobsReadBy(prediction).stream().map(job -> job.id()).collect(Collectors.toSet());
            readers.computeIfAbsent(jobs, absent -> new ArrayList<>()).add(prediction.id());
        }
        List<Difference> differences = new ArrayList<>();
        readers.forEach((jobs, ids) -> differences.addAll(among(
                placements.stream()
                        .filter(placement -> jobs.contains(placement.job().id()))
                        .toList(),
                ids)));
        return differences;
    }

    static List<Difference> among(List<Placement> jobs, List<String> predictions) {
        List<Difference> differences = new ArrayList<>();
        for (Aspect aspect : COMPARED) {
            Map<String, List<Placement>> byValue = byValue(aspect, jobs);
            if (byValue.size() > 1) {
                String sides = byValue.entrySet().stream()
                        .limit(MOST_NAMED)
                        .map(side -> side.getKey() + " in " + Departures.name(side.getValue()))
                        .collect(joining("; "));
                differences.add(new Difference(
                        Difference.Between.ARMS,
                        aspect,
                        predictions,
                        "The jobs behind " + String.join(", ", predictions) + " differ in " + aspect.words() + ": "
                                + sides
                                + (byValue.size() > MOST_NAMED
                                        ? "; and " + (byValue.size() - MOST_NAMED) + " more."
                                        : ".")
                                + confounded(byValue)
                                        .map(variable -> " This goes with " + variable
                                                + ", so their effects cannot be told apart.")
                                        .orElse("")));
            }
        }
        return differences;
    }

    static List<Difference> betweenRuns(List<Placement> first, List<Placement> again) {
        Map<String, Placement> byLabel = first.stream()
                .collect(Collectors.toMap(placement -> placement.job().label(), Function.identity()));
        List<Difference> differences = new ArrayList<>();
        for (Aspect aspect : COMPARED) {
            Map<String, List<Placement>> changes = new LinkedHashMap<>();
            for (Placement now : again) {
                Placement then = byLabel.get(now.job().label());
                Set<String> values = then == null
                        ? Set.of()
                        : byValue(aspect, List.of(then, now)).keySet();
                if (values.size() > 1) {
                    changes.computeIfAbsent("from " + String.join(" to ", values), absent -> new ArrayList<>())
                            .add(now);
                }
            }
            changes.forEach((change, jobs) -> differences.add(new Difference(
                    Difference.Between.RUNS,
                    aspect,
                    List.of(),
                    "The " + aspect.words() + " of " + Departures.name(jobs) + " changed " + change + ".")));
        }
        return differences;
    }

    /** A job that made no list of packages is left out of that comparison. */
    private static Map<String, List<Placement>> byValue(Aspect aspect, List<Placement> jobs) {
        List<Placement> known = jobs.stream()
                .filter(job ->
                        aspect != Aspect.PACKAGES || !job.packages().versions().isEmpty())
                .toList();
        Map<Packages, String> packages = aspect == Aspect.PACKAGES ? distinguish(known) : Map.of();
        return known.stream()
                .collect(Collectors.groupingBy(
                        job -> {
                            String value = switch (aspect) {
                                case COMMIT ->
                                    Texts.shortHash(job.job().launch().commit());
                                case BACKEND -> job.job().backend();
                                case GPU -> job.gpus();
                                case DRIVER -> job.driver();
                                case IMAGE -> job.image();
                                case PACKAGES -> requireNonNull(packages.get(job.packages()));
                                case DATA, INTERVAL ->
                                    throw new IllegalArgumentException(aspect + " is no property of a job");
                            };
                            return value.isEmpty() ? "none" : value;
                        },
                        LinkedHashMap::new,
                        Collectors.toList()));
    }

    /** Each list by the first few packages on which they do not all agree. */
    private static Map<Packages, String> distinguish(List<Placement> jobs) {
        Set<Packages> lists = jobs.stream().map(Placement::packages).collect(Collectors.toSet());
        List<String> disputed = lists.stream()
                .flatMap(list -> list.versions().keySet().stream())
                .distinct()
                .filter(name -> lists.stream()
                                .map(list -> list.versions().get(name))
                                .distinct()
                                .count()
                        > 1)
                .sorted()
                .toList();
        String more = disputed.size() > MOST_NAMED ? " and " + (disputed.size() - MOST_NAMED) + " more" : "";
        return lists.stream()
                .collect(Collectors.toMap(
                        Function.identity(),
                        list -> disputed.stream()
                                        .limit(MOST_NAMED)
                                        .map(name -> list.versions().containsKey(name)
                                                ? name + " " + list.versions().get(name)
                                                : "no " + name)
                                        .collect(joining(", "))
                                + more));
    }

    /** A matrix variable none of whose levels is on two sides. */
    private static Optional<String> confounded(Map<String, List<Placement>> sides) {
        return sides.values().iterator().next().getFirst().job().launch().variables().keySet().stream()
                .filter(variable -> {
                    List<String> levels = sides.values().stream()
                            .flatMap(side -> side.stream()
                                    .map(job -> job.job().launch().variables().getOrDefault(variable, ""))
                                    .distinct())
                            .toList();
                    return Set.copyOf(levels).size() == levels.size();
                })
                .findFirst();
    }
}

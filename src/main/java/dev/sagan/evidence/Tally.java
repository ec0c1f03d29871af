package dev.sagan.evidence;

import dev.sagan.evidence.table.Level;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds up the rows of one group, per cluster and arm, and then forms its independent units. */
final class Tally {
    private final Design design;
    private final PlannedCells planned;
    private final List<Sample> rowsByArm;
    private final SortedMap<Key, List<Moments>> clusters = new TreeMap<>();
    private final Set<Key> presentCells = new HashSet<>();
    private final Set<Key> halvesWithMissingValues = new HashSet<>();
    private final Gaps missingValues = new Gaps();

    /** A row's value; with {@code trials}, it is a count of successes. */
    record Observation(double value, @Nullable Long trials) {}

    /** The units of each arm, the differences within pairs if they are paired, and what is missing. */
    record Units(List<Sample> arms, @Nullable Moments differences, Gaps gaps) {}

    Tally(Design design, PlannedCells planned) {
        this.design = design;
        this.planned = planned;
        this.rowsByArm = perArm(Sample::new);
    }

    void markCell(Fields row) {
        row.key(planned.columns()).filter(planned::contains).ifPresent(presentCells::add);
    }

    void add(int arm, Key cluster, Observation observation, String place) {
        Long trials = observation.trials();
        if (design.clusters().isEmpty()) {
            if (trials == null) {
                rowsByArm.get(arm).add(place, observation.value());
            } else {
                rowsByArm.get(arm).addTrials(place, observation.value(), trials);
            }
            return;
        }
        Moments rows =
                clusters.computeIfAbsent(cluster, key -> perArm(Moments::new)).get(arm);
        if (trials == null) {
            rows.add(observation.value());
        } else {
            rows.addTrials(observation.value(), trials);
        }
    }

    void addMissing(Fields row, Supplier<String> description) {
        missingValues.add(description);
        row.key(halfColumns()).ifPresent(halvesWithMissingValues::add);
    }

    Units units(Key group) {
        Gaps gaps = new Gaps();
        gaps.addAll(missingValues);
        List<Key> absentCells = planned.absent(design.prediction().each(), group, presentCells);
        absentCells.forEach(
                cell -> gaps.add(() -> "no row has " + Words.assignments(cell.labelled(planned.columns()))));
        if (design.clusters().isEmpty()) {
            return new Units(rowsByArm, null, gaps);
        }
        boolean paired = design.by() != null
                && design.prediction().pairingAllowed()
                && clusters.values().stream().anyMatch(Tally::isComplete);
        List<Sample> arms = perArm(Sample::new);
        Moments differences = new Moments();
        clusters.forEach((cluster, rows) -> {
            if (paired && !isComplete(rows)) {
                return;
            }
            IntStream.range(0, arms.size())
                    .filter(arm -> rows.get(arm).count() > 0)
                    .forEach(arm -> arms.get(arm).addMean(name(cluster), rows.get(arm)));
            if (paired) {
                differences.addDifference(rows.get(0), rows.get(1));
            }
        });
        if (paired) {
            countBrokenPairs(absentCells, gaps);
        }
        return new Units(arms, paired ? differences : null, gaps);
    }

    /** Counts each cluster that lacks an arm, unless a missing value or an absent cell has already been counted for it. */
    private void countBrokenPairs(List<Key> absentCells, Gaps gaps) {
        List<String> shared = planned.plannedAmong(halfColumns());
        Set<Key> counted = absentCells.stream()
                .filter(cell -> !shared.isEmpty())
                .map(cell -> PlannedCells.project(cell, planned.columns(), shared))
                .collect(Collectors.toSet());
        for (Map.Entry<Key, List<Moments>> cluster : clusters.entrySet()) {
            if (isComplete(cluster.getValue())) {
                continue;
            }
            Level absentArm = design.arms().get(cluster.getValue().getFirst().count() == 0 ? 0 : 1);
            Key half = new Key(Stream.concat(cluster.getKey().levels().stream(), Stream.of(absentArm))
                    .toList());
            if (!halvesWithMissingValues.contains(half)
                    && !counted.remove(PlannedCells.project(half, halfColumns(), shared))) {
                gaps.add(() -> "%s has no row with %s=%s to pair with"
                        .formatted(name(cluster.getKey()), design.by(), absentArm));
            }
        }
    }

    /** The columns that name one half of a pair. */
    private List<String> halfColumns() {
        return Stream.concat(design.clusters().stream(), Stream.ofNullable(design.by()))
                .toList();
    }

    private String name(Key cluster) {
        List<String> parts = new ArrayList<>();
        cluster.labelled(design.clusters()).forEach((column, label) -> parts.add(column + " " + label));
        return String.join(", ", parts);
    }

    private <T> List<T> perArm(Supplier<T> create) {
        return Stream.generate(create).limit(design.arms().size()).toList();
    }

    private static boolean isComplete(List<Moments> arms) {
        return arms.stream().allMatch(rows -> rows.count() > 0);
    }
}

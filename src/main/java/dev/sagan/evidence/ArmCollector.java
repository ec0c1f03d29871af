package dev.sagan.evidence;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Averages rows per cluster and arm, and pairs the arms that share their clusters. */
final class ArmCollector implements UnitCollector {
    /** The ways that four arms can share clusters: all of them, or two and two, as when each run has one level of one factor. */
    private static final List<List<List<Integer>>> PAIRINGS_OF_FOUR = List.of(
            List.of(List.of(0, 1, 2, 3)), List.of(List.of(0, 1), List.of(2, 3)), List.of(List.of(0, 2), List.of(1, 3)));

    private static final List<List<List<Integer>>> PAIRINGS_OF_TWO = List.of(List.of(List.of(0, 1)));

    private final Design design;
    private final PlannedCells planned;
    private final Allowance allowance;
    private final List<Sample> samples;
    private final SortedMap<Key, List<Moments>> clusters = new TreeMap<>();
    /** The columns that name a part, which is one arm of one cluster. */
    private final List<String> partColumns;

    private final Set<Key> partsWithMissingValues = new HashSet<>();

    ArmCollector(Design design, PlannedCells planned, Allowance allowance) {
        this.design = design;
        this.planned = planned;
        this.allowance = allowance;
        this.samples = perArm(() -> new Sample(design.prediction()));
        this.partColumns = Stream.concat(design.clusters().stream(), design.armColumns().stream())
                .toList();
    }

    @Override
    public void add(int arm, Key cluster, Observation observation, String place) {
        if (design.clusters().isEmpty()) {
            samples.get(arm).add(place, observation);
            return;
        }
        observation.addTo(clusters.computeIfAbsent(cluster, key -> {
                    allowance.holdCluster(design.armCount());
                    return perArm(Moments::new);
                })
                .get(arm));
    }

    @Override
    public void addMissing(Fields row) {
        if (!design.factors().isEmpty()
                && row.key(partColumns).filter(partsWithMissingValues::add).isPresent()) {
            allowance.holdCluster(1);
        }
    }

    @Override
    public Estimator finish(List<Key> absentCells, Gaps gaps) {
        List<List<Integer>> pairing = pairing();
        List<Stratum> strata = pairing.stream().map(this::stratum).toList();
        countDropped(pairing, absentCells, gaps);
        clusters.clear();
        return new ArmMeans(design, samples, strata);
    }

    private List<List<Integer>> pairing() {
        List<List<List<Integer>>> candidates = switch (design.prediction().pairingAllowed() ? design.armCount() : 1) {
            case 4 -> PAIRINGS_OF_FOUR;
            case 2 -> PAIRINGS_OF_TWO;
            default -> List.of();
        };
        return candidates.stream()
                .filter(strata -> strata.stream()
                        .allMatch(arms -> clusters.values().stream()
                                .anyMatch(rows -> absent(arms, rows).isEmpty())))
                .findFirst()
                .orElseGet(() ->
                        IntStream.range(0, design.armCount()).mapToObj(List::of).toList());
    }

    private Stratum stratum(List<Integer> arms) {
        Moments contrasts = new Moments();
        clusters.forEach((cluster, rows) -> {
            if (!absent(arms, rows).isEmpty()) {
                return;
            }
            String name = cluster.name(design.clusters());
            arms.forEach(arm -> samples.get(arm).addMean(name, rows.get(arm)));
            if (arms.size() > 1) {
                List<Moments> parts = arms.stream().map(rows::get).toList();
                contrasts.addContrast(
                        Moments.contrast(parts, part -> Design.sign(arms.get(part))),
                        parts.stream().mapToDouble(Moments::magnitude).max().orElse(0));
            }
        });
        return new Stratum(
                arms, arms.size() > 1 ? contrasts : samples.get(arms.getFirst()).moments());
    }

    /** Counts each cluster that lacks an arm, unless a missing value or an absent cell has already been counted for it. */
    private void countDropped(List<List<Integer>> pairing, List<Key> absentCells, Gaps gaps) {
        List<String> shared = planned.plannedAmong(partColumns);
        Set<Key> counted = absentCells.stream()
                .filter(cell -> !shared.isEmpty())
                .map(cell -> PlannedCells.project(cell, planned.columns(), shared))
                .collect(Collectors.toSet());
        clusters.forEach((cluster, rows) -> {
            for (List<Integer> arms : pairing) {
                List<Integer> absent = absent(arms, rows);
                if (absent.isEmpty() || absent.size() == arms.size()) {
                    continue;
                }
                boolean alreadyCounted = absent.stream()
                        .map(arm -> new Key(Stream.concat(cluster.levels().stream(), design.arm(arm).levels().stream())
                                .toList()))
                        .anyMatch(part -> partsWithMissingValues.contains(part)
                                || counted.remove(PlannedCells.project(part, partColumns, shared)));
                if (!alreadyCounted) {
                    gaps.add(() -> "%s has no row with %s to pair with"
                            .formatted(cluster.name(design.clusters()), design.describeArm(absent.getFirst())));
                }
            }
        });
    }

    private static List<Integer> absent(List<Integer> arms, List<Moments> rows) {
        return arms.stream().filter(arm -> rows.get(arm).count() == 0).toList();
    }

    private <T> List<T> perArm(Supplier<T> create) {
        return Stream.generate(create).limit(design.armCount()).toList();
    }
}

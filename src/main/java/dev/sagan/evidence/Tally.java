package dev.sagan.evidence;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of one group, and what is missing from them. */
final class Tally {
    private final Design design;
    private final PlannedCells planned;
    private final UnitCollector collector;
    private final Set<Key> presentCells = new HashSet<>();
    private final Gaps gaps = new Gaps();

    record Units(Estimator estimator, Gaps gaps, @Nullable CellCount cells) {}

    Tally(Design design, PlannedCells planned, Allowance allowance) {
        this.design = design;
        this.planned = planned;
        this.collector = design.covariates().isEmpty()
                ? new ArmCollector(design, planned, allowance)
                : new CorrelationCollector(design, allowance);
    }

    void markCell(Fields row) {
        row.key(planned.columns()).filter(planned::contains).ifPresent(presentCells::add);
    }

    void add(int arm, Key cluster, Observation observation, String place) {
        collector.add(arm, cluster, observation, place);
    }

    void addMissing(Fields row, Supplier<String> description) {
        gaps.add(description);
        collector.addMissing(row);
    }

    /** Call it once, after the last row. */
    Units finish(Key group) {
        List<Key> absent = planned.absent(design.prediction().each(), group, presentCells);
        absent.forEach(cell -> gaps.add(() -> "no row has " + Words.assignments(cell.labelled(planned.columns()))));
        CellCount cells = planned.columns().isEmpty()
                ? null
                : new CellCount(
                        presentCells.size() + absent.size(),
                        presentCells.size(),
                        absent.stream()
                                .limit(CellCount.MOST_NAMED)
                                .map(cell -> cell.labelled(planned.columns()))
                                .toList());
        return new Units(collector.finish(absent, gaps), gaps, cells);
    }
}

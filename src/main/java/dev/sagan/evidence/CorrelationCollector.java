package dev.sagan.evidence;

import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Holds every unit of a correlation, since a rank depends on all the others. The variables are the value and then the covariates. */
final class CorrelationCollector implements UnitCollector {
    private static final int MOST_PLOTTED = 500;

    private final Design design;
    private final Allowance allowance;
    private final List<DoubleList> variables;
    private final SortedMap<Key, List<Moments>> clusters = new TreeMap<>();
    private final Thinned<ScatterPoint> scatter;

    CorrelationCollector(Design design, Allowance allowance) {
        this.design = design;
        this.allowance = allowance;
        this.variables = Stream.generate(DoubleList::new)
                .limit(1L + design.covariates().size())
                .toList();
        this.scatter = new Thinned<>(design.prediction().each().isEmpty() ? 3 * MOST_PLOTTED : MOST_PLOTTED + 1);
    }

    @Override
    public void add(int arm, Key cluster, Observation observation, String place) {
        List<Double> covariates = observation.covariates();
        if (design.clusters().isEmpty()) {
            allowance.holdRow(variables.size());
            addUnit(place, observation.mean(), covariates);
            return;
        }
        List<Moments> rows = clusters.computeIfAbsent(cluster, key -> {
            allowance.holdCluster(variables.size());
            return Stream.generate(Moments::new).limit(variables.size()).toList();
        });
        observation.addTo(rows.getFirst());
        for (int i = 0; i < covariates.size(); i++) {
            rows.get(i + 1).add(covariates.get(i));
        }
    }

    @Override
    public Estimator finish(List<Key> absentCells, Gaps gaps) {
        clusters.forEach((cluster, rows) -> addUnit(
                cluster.name(design.clusters()),
                rows.getFirst().mean(),
                rows.stream().skip(1).map(Moments::mean).toList()));
        clusters.clear();
        return new RankCorrelation(
                design,
                Ranks.consume(variables),
                scatter.spread(MOST_PLOTTED, Comparator.comparingDouble(ScatterPoint::x)));
    }

    private void addUnit(String name, double value, List<Double> covariates) {
        variables.getFirst().add(value);
        for (int i = 0; i < covariates.size(); i++) {
            variables.get(i + 1).add(covariates.get(i));
        }
        scatter.offer(new ScatterPoint(name, covariates.getFirst(), value));
    }
}

package dev.sagan.evidence;

import dev.sagan.evidence.table.Level;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.apache.commons.rng.simple.RandomSource;

/** Repeats a made-up experiment whose truth is known, and counts what its findings say. Rows go straight to a tally, not through files. */
final class Simulation {
    private final UniformRandomProvider random = RandomSource.XO_SHI_RO_256_PP.create(2026L);
    private final ZigguratSampler.NormalizedGaussian gaussian = ZigguratSampler.NormalizedGaussian.of(random);
    private Tally tally;

    /**
     * Each is a share of the experiments.
     *
     * @param missed had an interval without the truth in it
     * @param supported were said to support "> truth"
     */
    record Rates(double missed, double supported, double withoutInterval) {}

    private Simulation() {}

    static Rates run(String keys, double truth, int experiments, Consumer<Simulation> experiment) {
        String expect = keys.contains("expect:") ? "" : ", expect: '> " + truth + "'";
        Design design = Design.of(
                Study.predictions("data: r.csv, value: y, " + keys + expect).getFirst());
        Simulation simulation = new Simulation();
        double missed = 0;
        double supported = 0;
        double withoutInterval = 0;
        for (int i = 0; i < experiments; i++) {
            simulation.tally = new Tally(design, new PlannedCells(Map.of(), List.of()), new Allowance());
            experiment.accept(simulation);
            Finding finding =
                    new Analysis(design, simulation.tally.finish(new Key(List.of()))).finding(Map.of(), List.of());
            if (finding.low() == null) {
                withoutInterval++;
            } else if (truth < finding.low() || truth > finding.high()) {
                missed++;
            }
            supported += finding.verdict() == Verdict.SUPPORTED ? 1 : 0;
        }
        return new Rates(missed / experiments, supported / experiments, withoutInterval / experiments);
    }

    double normal() {
        return gaussian.sample();
    }

    double[] normals(int count) {
        return gaussian.samples(count).toArray();
    }

    double bernoulli(double probability) {
        return random.nextDouble() < probability ? 1 : 0;
    }

    void row(int arm, int cluster, double value, Double... covariates) {
        tally.add(
                arm,
                new Key(List.of(Level.of(Integer.toString(cluster)))),
                new Observation(value, null, List.of(covariates)),
                "row");
    }
}

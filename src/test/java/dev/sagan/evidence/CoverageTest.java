package dev.sagan.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded simulations. {@code SIMULATION_SCALE=10} runs ten times as many experiments, and gives the figures in docs/verdicts.md. */
class CoverageTest {
    private static final int SCALE = Integer.parseInt(System.getenv().getOrDefault("SIMULATION_SCALE", "1"));
    private static final int QUESTIONS = 6;
    private static final String ARMS = "by: arm, levels: [a, b], ";
    private static final String MEAN = "estimate: mean, cluster: run";
    private static final String DIFFERENCE = ARMS + "estimate: difference, cluster: run";
    private static final String RATIO = ARMS + "estimate: ratio, cluster: run";
    private static final String INTERACTION =
            ARMS + "estimate: interaction, across: size, acrossLevels: [c, d], cluster: run";
    private static final String CORRELATION = "estimate: correlation, with: x, cluster: run";
    private static final double RHO = spearmanOfNormals(0.6);
    private static final double WITH_CAUSE = spearmanOfNormals(Math.sqrt(0.5));
    /** Not quite zero, since ranks do not depend on one another in straight lines. */
    private static final double PARTIAL_RHO =
            (spearmanOfNormals(0.5) - WITH_CAUSE * WITH_CAUSE) / (1 - WITH_CAUSE * WITH_CAUSE);

    record Case(String name, String keys, double truth, Consumer<Simulation> experiment) {
        Case with(String interval) {
            return new Case(name + ", " + interval, keys + ", interval: " + interval, truth, experiment);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Case> cases() {
        Stream<Case> formulas = Stream.of(
                new Case("mean of 5", MEAN, 3, runs(5, Sharing.NONE, 3)),
                new Case("proportion of 50", "estimate: mean, cluster: row", 0.2, trials(0.2, 50)),
                new Case("difference of 5", DIFFERENCE, 0, runs(5, Sharing.NONE, 3, 3)),
                new Case("paired difference of 5", DIFFERENCE, 0, runs(5, Sharing.ALL, 3, 3)),
                new Case(
                        "difference of rates of 50",
                        ARMS + "estimate: difference, cluster: row",
                        0,
                        trials(0.2, 50, 50)),
                new Case(
                        "difference of rates of 20 and 100",
                        ARMS + "estimate: difference, cluster: row",
                        0,
                        trials(0.1, 20, 100)),
                new Case("ratio of 5", RATIO, 1.5, runs(5, Sharing.NONE, 15, 10)),
                new Case("paired ratio of 5", RATIO, 1.5, runs(5, Sharing.ALL, 15, 10)),
                new Case("interaction of 5", INTERACTION, 0, runs(5, Sharing.NONE, 4, 3, 2, 1)),
                new Case("paired interaction of 5", INTERACTION, 0, runs(5, Sharing.ALL, 4, 3, 2, 1)),
                new Case("half-paired interaction of 5", INTERACTION, 0, runs(5, Sharing.PAIRS, 4, 3, 2, 1)),
                new Case("no correlation of 10", CORRELATION, 0, correlated(10, 0)),
                new Case("correlation of 20", CORRELATION, RHO, correlated(20, 0.6)),
                new Case("partial correlation of 20", CORRELATION + ", controlling: z", PARTIAL_RHO, confounded(20)));
        Stream<Case> bootstraps = Stream.of(
                        new Case("mean of 20", MEAN, 3, runs(20, Sharing.NONE, 3)),
                        new Case("difference of 20", DIFFERENCE, 0, runs(20, Sharing.NONE, 3, 3)),
                        new Case("paired ratio of 20", RATIO, 1.5, runs(20, Sharing.ALL, 15, 10)),
                        new Case("paired interaction of 20", INTERACTION, 0, runs(20, Sharing.ALL, 4, 3, 2, 1)),
                        new Case("no correlation of 20", CORRELATION, 0, correlated(20, 0)))
                .flatMap(plain -> Stream.of(plain.with("bootstrap"), plain.with("bca")));
        return Stream.concat(formulas, bootstraps);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void anIntervalCoversAsItClaimsAndNoiseIsSeldomSupported(Case study) {
        int experiments = SCALE * (study.keys().contains("interval:") ? 300 : 1000);
        Simulation.Rates rates = simulate(study, experiments);

        assertThat(rates.missed()).isBetween(0.015, atMost(0.05, experiments));
        // A count moves in whole steps, so its tails cannot hold exactly 2.5% each.
        assertThat(rates.supported())
                .isLessThan(atMost(study.keys().contains("cluster: row") ? 0.035 : 0.025, experiments));
        assertThat(rates.withoutInterval()).isLessThan(0.01);
    }

    @Test
    void anEffectAtTheMarginIsSeldomCalledEquivalent() {
        Case study = new Case("equivalence", DIFFERENCE + ", expect: within 3", 3, runs(10, Sharing.NONE, 3, 0));

        assertThat(simulate(study, SCALE * 1000).supported()).isBetween(0.02, atMost(0.05, SCALE * 1000));
    }

    /** The mistake that a plan is warned of. It also shows that these simulations can tell a bad interval. */
    @Test
    void clusteringByQuestionTakesTheLuckOfRunsForAnEffect() {
        Case study = new Case("by question", ARMS + "estimate: difference, cluster: question", 0, simulation -> {
            for (int run = 0; run < 10; run++) {
                double luck = simulation.normal();
                for (int question = 0; question < 20; question++) {
                    simulation.row(run % 2, question, luck + simulation.normal());
                }
            }
        });

        assertThat(simulate(study, SCALE * 200).missed()).isGreaterThan(0.5);
    }

    /** No interval here is exact for skewed units. This holds the shortfall to what the manual admits. */
    @ParameterizedTest
    @ValueSource(strings = {"t", "bootstrap", "bca"})
    void skewedUnitsAreCoveredLessOften(String interval) {
        Case study = new Case(
                "log-normal mean of 20",
                MEAN,
                Math.exp(0.5),
                simulation ->
                        IntStream.range(0, 20).forEach(run -> simulation.row(0, run, Math.exp(simulation.normal()))));
        Simulation.Rates rates = simulate(study.with(interval), SCALE * 300);

        assertThat(rates.missed()).isBetween(0.05, atMost(0.13, SCALE * 300));
        assertThat(rates.supported()).isLessThan(atMost(0.025, SCALE * 300));
    }

    private enum Sharing {
        NONE,
        PAIRS,
        ALL
    }

    /** Runs with luck of their own, more of it in later arms, all asked the same questions, whose difficulties sum to zero. */
    private static Consumer<Simulation> runs(int count, Sharing sharing, double... means) {
        return simulation -> {
            double[] difficulty = simulation.normals(QUESTIONS / 2);
            double[] sharedLuck = simulation.normals(count * means.length);
            for (int arm = 0; arm < means.length; arm++) {
                int firstRun = count
                        * switch (sharing) {
                            case NONE -> arm;
                            case PAIRS -> arm / 2;
                            case ALL -> 0;
                        };
                for (int run = firstRun; run < firstRun + count; run++) {
                    double level = means[arm] + sharedLuck[run] + (0.5 + arm / 2.0) * simulation.normal();
                    for (int question = 0; question < QUESTIONS; question++) {
                        simulation.row(
                                arm,
                                run,
                                level + Design.sign(question % 2) * difficulty[question / 2] + simulation.normal());
                    }
                }
            }
        };
    }

    private static Consumer<Simulation> trials(double rate, int... sizes) {
        return simulation -> IntStream.range(0, sizes.length)
                .forEach(arm -> IntStream.range(0, sizes[arm])
                        .forEach(trial -> simulation.row(arm, trial, simulation.bernoulli(rate))));
    }

    private static Consumer<Simulation> correlated(int count, double pearson) {
        return simulation -> IntStream.range(0, count).forEach(run -> {
            double x = simulation.normal();
            simulation.row(0, run, Math.exp(pearson * x + Math.sqrt(1 - pearson * pearson) * simulation.normal()), x);
        });
    }

    private static Consumer<Simulation> confounded(int count) {
        return simulation -> IntStream.range(0, count).forEach(run -> {
            double cause = simulation.normal();
            simulation.row(0, run, cause + simulation.normal(), cause + simulation.normal(), cause);
        });
    }

    private static double spearmanOfNormals(double pearson) {
        return 6 / Math.PI * Math.asin(pearson / 2);
    }

    private static Simulation.Rates simulate(Case study, int experiments) {
        Simulation.Rates rates = Simulation.run(study.keys(), study.truth(), experiments, study.experiment());
        if (SCALE > 1) {
            System.out.println(study + ": " + rates);
        }
        return rates;
    }

    /** A rate, plus three standard errors of its simulation. */
    private static double atMost(double rate, int experiments) {
        return rate + 3 * Math.sqrt(rate * (1 - rate) / experiments);
    }
}

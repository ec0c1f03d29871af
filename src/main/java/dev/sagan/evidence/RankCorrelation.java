package dev.sagan.evidence;

import java.util.Arrays;
import java.util.List;

/** Spearman's correlation, or its partial form, with the interval of Bonett and Wright (2000). */
final class RankCorrelation implements Estimator {
    private final Design design;
    private final Ranks ranks;
    private final List<ScatterPoint> scatter;
    private final double correlation;

    RankCorrelation(Design design, Ranks ranks, List<ScatterPoint> scatter) {
        this.design = design;
        this.ranks = ranks;
        this.scatter = scatter;
        int[] once = new int[ranks.size()];
        Arrays.fill(once, 1);
        this.correlation = ranks.correlation(once);
    }

    List<ScatterPoint> scatter() {
        return scatter;
    }

    @Override
    public long n() {
        return ranks.size();
    }

    @Override
    public String whereSmallest() {
        return "";
    }

    @Override
    public double estimate() throws NoAnswer {
        List<String> pair =
                List.of(design.prediction().value(), design.covariates().getFirst());
        for (int variable = 0; variable < pair.size(); variable++) {
            if (!ranks.varies(variable)) {
                throw new NoAnswer(
                        "Every unit has the same " + pair.get(variable) + ", and zero variance gives no correlation.");
            }
        }
        if (Double.isNaN(correlation)) {
            throw new NoAnswer("The columns in `controlling` explain all of " + String.join(" or ", pair)
                    + ", so no correlation is left.");
        }
        return correlation;
    }

    @Override
    public double noise(double estimate) {
        return Moments.ROUNDING_NOISE;
    }

    @Override
    public Method formula() {
        return Method.FISHER_Z;
    }

    @Override
    public int fewestUnits() {
        return 4 + controls();
    }

    @Override
    public Bounds interval(double level) throws NoAnswer {
        requireDisagreement();
        double z = StrictMath.log((1 + correlation) / (1 - correlation)) / 2;
        double margin = Quantiles.z(level) * Math.sqrt((1 + correlation * correlation / 2) / (n() - 3.0 - controls()));
        return new Bounds(StrictMath.tanh(z - margin), StrictMath.tanh(z + margin));
    }

    @Override
    public boolean canResample() {
        return n() <= Bootstrap.MOST_UNITS;
    }

    @Override
    public Bootstrap bootstrap() throws NoAnswer {
        requireDisagreement();
        Ranks sorted = ranks.inOrderOfValue();
        return new Bootstrap(new int[] {sorted.size()}, noise(correlation), draws -> sorted.correlation(draws[0]));
    }

    private void requireDisagreement() throws NoAnswer {
        if (1 - Math.abs(correlation) <= noise(correlation)) {
            throw NoAnswer.noInterval("The ranks match perfectly, and a correlation of 1 or -1 has no interval");
        }
    }

    private int controls() {
        return design.covariates().size() - 1;
    }
}

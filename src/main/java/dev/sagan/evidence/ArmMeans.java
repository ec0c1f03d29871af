package dev.sagan.evidence;

import dev.sagan.plans.Estimate;
import java.util.List;

/** An estimate made of the arms' means: one mean, a difference, an interaction or a ratio. */
record ArmMeans(Design design, List<Sample> samples, List<Stratum> strata) implements Estimator {
    boolean isPaired() {
        return strata.size() < samples.size();
    }

    @Override
    public long n() {
        return moments().stream().mapToLong(Moments::count).min().orElse(0);
    }

    @Override
    public String whereSmallest() {
        if (strata.size() == 1) {
            return "";
        }
        return " with "
                + design.describeArm(
                        moments().stream().map(Moments::count).toList().indexOf(n()));
    }

    @Override
    public double estimate() throws NoAnswer {
        if (!isRatio()) {
            return Moments.contrast(moments(), Design::sign);
        }
        Moments denominator = moments().getLast();
        double ratio = moments().getFirst().mean() / denominator.mean();
        if (Math.abs(denominator.mean()) <= denominator.magnitude() * Moments.ROUNDING_NOISE
                || !Double.isFinite(ratio)) {
            throw new NoAnswer("The mean with " + design.describeArm(1)
                    + " is zero, so there is no ratio. Use `estimate: difference`.");
        }
        return ratio + 0.0;
    }

    @Override
    public double noise(double estimate) {
        return Moments.ROUNDING_NOISE
                * (isRatio()
                        ? Math.abs(estimate)
                        : moments().stream()
                                .mapToDouble(Moments::magnitude)
                                .max()
                                .orElse(0));
    }

    @Override
    public Method formula() {
        if (isRatio()) {
            return Method.FIELLER;
        }
        if (samples.size() == 1) {
            return moments().getFirst().isBinary() ? Method.WILSON : Method.ONE_SAMPLE_T;
        }
        if (RareOutcomes.mislead(moments())) {
            return Method.NEWCOMBE;
        }
        return strata.size() == 1 ? Method.PAIRED_T : Method.WELCH;
    }

    @Override
    public int fewestUnits() {
        return formula() == Method.WILSON ? 1 : 2;
    }

    @Override
    public Bounds interval(double level) throws NoAnswer {
        if (formula() == Method.WILSON) {
            return Bounds.wilson(moments().getFirst(), level);
        }
        if (isRatio() && RareOutcomes.mislead(moments())) {
            throw new NoAnswer(
                    "The arms differ in size, and one has fewer than " + RareOutcomes.FEWEST
                            + " successes or failures, so an interval for their ratio would mislead. Use `estimate: difference`.");
        }
        Uncertainty uncertainty = requireVariance();
        if (!isRatio()) {
            return formula() == Method.NEWCOMBE
                    ? RareOutcomes.newcombe(moments(), level)
                    : uncertainty.around(estimate(), level);
        }
        return fieller()
                .interval(level)
                .orElseThrow(
                        () -> new NoAnswer(
                                "The mean with " + design.describeArm(1)
                                        + " cannot be told from zero, so the ratio has no bounded interval. Use `estimate: difference`."));
    }

    @Override
    public boolean canResample() {
        return !RareOutcomes.mislead(moments())
                && strata.stream()
                                .mapToLong(stratum -> stratum.spread().count())
                                .sum()
                        <= Bootstrap.MOST_UNITS;
    }

    @Override
    public Bootstrap bootstrap() throws NoAnswer {
        requireVariance();
        double[][] values = new double[samples.size()][];
        int[] stratumOfArm = new int[samples.size()];
        for (int stratum = 0; stratum < strata.size(); stratum++) {
            List<Integer> arms = strata.get(stratum).arms();
            List<double[]> sorted = Bootstrap.inOrderOfValue(
                    arms.stream().map(arm -> samples.get(arm).values()).toList());
            for (int i = 0; i < arms.size(); i++) {
                values[arms.get(i)] = sorted.get(i);
                stratumOfArm[arms.get(i)] = stratum;
            }
        }
        int[] sizes = strata.stream()
                .mapToInt(stratum -> Math.toIntExact(stratum.spread().count()))
                .toArray();
        double side = Math.signum(moments().getLast().mean());
        double noise = noise(estimate());
        if (isRatio()) {
            return new Bootstrap(sizes, noise, draws -> {
                double denominator = mean(values[1], draws[stratumOfArm[1]]);
                // Past zero, a ratio has run off to infinity and come back from the other side.
                return denominator * side > 0 ? mean(values[0], draws[0]) / denominator : Double.NaN;
            });
        }
        return new Bootstrap(sizes, noise, draws -> {
            double contrast = 0;
            for (int arm = 0; arm < values.length; arm++) {
                contrast += Design.sign(arm) * mean(values[arm], draws[stratumOfArm[arm]]);
            }
            return contrast;
        });
    }

    private Uncertainty requireVariance() throws NoAnswer {
        Uncertainty uncertainty = isRatio()
                ? fieller().residual()
                : Uncertainty.ofSum(strata.stream()
                        .map(stratum -> Uncertainty.ofMean(stratum.spread()))
                        .toList());
        if (uncertainty.error() == 0) {
            String cause = isPaired()
                    ? "Every pair has the same " + (isRatio() ? "ratio" : "difference")
                    : "The units do not vary";
            throw NoAnswer.noInterval(cause + ", and zero variance gives no interval");
        }
        return uncertainty;
    }

    private Fieller fieller() throws NoAnswer {
        return isPaired()
                ? Fieller.paired(estimate(), samples.getFirst(), samples.getLast())
                : Fieller.unpaired(estimate(), moments().getFirst(), moments().getLast());
    }

    private boolean isRatio() {
        return design.prediction().estimate() instanceof Estimate.Ratio;
    }

    private List<Moments> moments() {
        return samples.stream().map(Sample::moments).toList();
    }

    private static double mean(double[] values, int[] draws) {
        double sum = 0;
        int count = 0;
        for (int unit = 0; unit < values.length; unit++) {
            sum += draws[unit] * values[unit];
            count += draws[unit];
        }
        return sum / count;
    }
}

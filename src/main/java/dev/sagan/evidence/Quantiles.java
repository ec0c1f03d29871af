package dev.sagan.evidence;

import java.math.BigDecimal;
import java.math.MathContext;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TDistribution;

/** Values of the normal and t distributions, cut to 12 digits because processors may differ in the last digit of a logarithm. */
final class Quantiles {
    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);
    private static final MathContext DIGITS = new MathContext(12);

    private Quantiles() {}

    /** How many standard errors a two-sided normal interval reaches. */
    static double z(double level) {
        return rounded(NORMAL.inverseSurvivalProbability((1 - level) / 2));
    }

    static double t(double level, double degreesOfFreedom) {
        return rounded(TDistribution.of(degreesOfFreedom).inverseSurvivalProbability((1 - level) / 2));
    }

    static double normalScore(double share) {
        return rounded(NORMAL.inverseCumulativeProbability(share));
    }

    static double shareBelow(double normalScore) {
        return rounded(NORMAL.cumulativeProbability(normalScore));
    }

    private static double rounded(double value) {
        return Double.isFinite(value) ? BigDecimal.valueOf(value).round(DIGITS).doubleValue() : value;
    }
}

package dev.sagan.evidence;

import java.util.Optional;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TDistribution;

/** A two-sided confidence interval. A t interval needs two values an arm and some variance; without them there is none. */
record Bounds(double low, double high) {
    static Optional<Bounds> oneSample(Moments sample, double level) {
        double error = sample.standardError();
        return error == 0 ? Optional.empty() : Optional.of(around(sample.mean(), error, sample.count() - 1.0, level));
    }

    static Optional<Bounds> welch(Moments first, Moments second, double level) {
        double error = Math.hypot(first.standardError(), second.standardError());
        if (error == 0 || first.count() < 2 || second.count() < 2) {
            return Optional.empty();
        }
        // Welch-Satterthwaite, with each error as a share of the whole so that fourth powers cannot overflow.
        double degreesOfFreedom = 1
                / (Math.pow(first.standardError() / error, 4) / (first.count() - 1.0)
                        + Math.pow(second.standardError() / error, 4) / (second.count() - 1.0));
        return Optional.of(around(first.meanMinus(second), error, degreesOfFreedom, level));
    }

    static Bounds wilson(Moments trials, double level) {
        double z = NormalDistribution.of(0, 1).inverseSurvivalProbability((1 - level) / 2);
        double n = (double) trials.count();
        double share = trials.mean();
        double centre = (share + z * z / (2 * n)) / (1 + z * z / n);
        double margin = z * Math.sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);
        // Rounding must not lift the bound off 0 or 1, or no successes at all would support "> 0".
        return new Bounds(share == 0 ? 0 : centre - margin, share == 1 ? 1 : centre + margin);
    }

    private static Bounds around(double estimate, double error, double degreesOfFreedom, double level) {
        double margin = error * TDistribution.of(degreesOfFreedom).inverseSurvivalProbability((1 - level) / 2);
        return new Bounds(estimate - margin, estimate + margin);
    }
}

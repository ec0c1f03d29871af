package dev.sagan.evidence;

import java.util.Optional;

/** A two-sided confidence interval. */
record Bounds(double low, double high) {
    /** Wilson's interval for a proportion, and otherwise the t interval, which needs some variance. */
    static Optional<Bounds> ofMean(Moments sample, double level) {
        if (sample.isBinary()) {
            return Optional.of(wilson(sample, level));
        }
        Uncertainty uncertainty = Uncertainty.ofMean(sample);
        return uncertainty.error() == 0 ? Optional.empty() : Optional.of(uncertainty.around(sample.mean(), level));
    }

    static Bounds wilson(Moments trials, double level) {
        double z = Quantiles.z(level);
        double n = (double) trials.count();
        double share = trials.mean();
        double centre = (share + z * z / (2 * n)) / (1 + z * z / n);
        double margin = z * Math.sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);
        // Rounding must not lift the bound off 0 or 1, or no successes at all would support "> 0".
        return new Bounds(share == 0 ? 0 : centre - margin, share == 1 ? 1 : centre + margin);
    }
}

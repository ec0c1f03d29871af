package dev.sagan.evidence;

import java.util.List;

/** A standard error, and the degrees of freedom with which it is known. */
record Uncertainty(double error, double degreesOfFreedom) {
    static Uncertainty ofMean(Moments sample) {
        return new Uncertainty(sample.standardError(), sample.count() - 1.0);
    }

    /** Of a sum of independent terms, after Welch and Satterthwaite. */
    static Uncertainty ofSum(List<Uncertainty> terms) {
        if (terms.size() == 1) {
            return terms.getFirst();
        }
        double error = terms.stream().mapToDouble(Uncertainty::error).reduce(0, StrictMath::hypot);
        // Each error is taken as a share of the whole, so that fourth powers cannot overflow.
        double inverse = terms.stream()
                .mapToDouble(term -> StrictMath.pow(term.error / error, 4) / term.degreesOfFreedom)
                .sum();
        return new Uncertainty(error, 1 / inverse);
    }

    Uncertainty times(double factor) {
        return new Uncertainty(error * Math.abs(factor), degreesOfFreedom);
    }

    Bounds around(double estimate, double level) {
        double margin = error * Quantiles.t(level, degreesOfFreedom);
        return new Bounds(estimate - margin, estimate + margin);
    }
}

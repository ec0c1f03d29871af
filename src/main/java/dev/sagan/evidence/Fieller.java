package dev.sagan.evidence;

import java.util.List;
import java.util.Optional;

/**
 * Fieller's interval for a ratio of means: every r for which a t test cannot tell the numerator from r times the denominator.
 *
 * @param residual of the numerator's mean less {@code ratio} times the denominator's
 * @param correlation between that residual and the denominator's mean
 */
record Fieller(double ratio, Moments denominator, Uncertainty residual, double correlation) {
    /** The degrees of freedom are Welch's at the estimated ratio, as in Tamhane and Logan (2004). */
    static Fieller unpaired(double ratio, Moments numerator, Moments denominator) {
        Uncertainty residual = Uncertainty.ofSum(List.of(
                Uncertainty.ofMean(numerator), Uncertainty.ofMean(denominator).times(ratio)));
        return new Fieller(ratio, denominator, residual, -ratio * denominator.standardError() / residual.error());
    }

    static Fieller paired(double ratio, Sample numerator, Sample denominator) {
        double[] above = numerator.values();
        double[] below = denominator.values();
        double mean = denominator.moments().mean();
        Moments residuals = new Moments();
        double products = 0;
        for (int unit = 0; unit < above.length; unit++) {
            double residual = above[unit] - ratio * below[unit];
            residuals.addContrast(residual, numerator.moments().magnitude());
            products += residual * (below[unit] - mean);
        }
        double errors = residuals.standardError() * denominator.moments().standardError();
        double covariance = products / above.length / (above.length - 1);
        return new Fieller(
                ratio, denominator.moments(), Uncertainty.ofMean(residuals), errors == 0 ? 0 : covariance / errors);
    }

    /** Empty if the denominator's own interval holds zero, for then the ratio has no bounds. */
    Optional<Bounds> interval(double level) {
        double t = Quantiles.t(level, residual.degreesOfFreedom());
        double size = Math.abs(denominator.mean());
        double margin = t * residual.error() / size;
        double doubt = t * denominator.standardError() / size;
        if (doubt >= 1) {
            return Optional.empty();
        }
        // The ends are the roots of a quadratic in the distance from the estimate.
        double curvature = 1 - doubt * doubt;
        double lean = correlation * doubt;
        double reach = Math.sqrt(lean * lean + curvature);
        return Optional.of(
                new Bounds(ratio - margin * (reach + lean) / curvature, ratio + margin * (reach - lean) / curvature));
    }
}

package dev.sagan.evidence;

import dev.sagan.evidence.table.DataException;
import dev.sagan.plans.Prediction;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one row measured.
 *
 * @param trials if given, the value counts the successes among them
 * @param covariates the values of {@link Design#covariates}
 */
record Observation(double value, @Nullable Long trials, List<Double> covariates) {
    private static final double LARGEST_VALUE = 1e150;

    /** Empty if a measurement is missing. Throws {@link DataException} if one is unusable. */
    static Optional<Observation> of(Design design, Fields row) {
        Prediction prediction = design.prediction();
        double value = measure(row, prediction.value());
        List<Double> covariates = design.covariates().isEmpty()
                ? List.of()
                : design.covariates().stream()
                        .map(column -> measure(row, column))
                        .toList();
        if (Double.isNaN(value) || covariates.contains(Double.NaN)) {
            return Optional.empty();
        }
        String outOf = prediction.outOf();
        if (outOf == null) {
            return Optional.of(new Observation(value, null, covariates));
        }
        double trials = measure(row, outOf);
        if (Double.isNaN(trials) || (trials == 0 && value == 0)) {
            return Optional.empty();
        }
        if (value < 0 || value > trials || trials > 1e12 || trials != Math.rint(trials) || value != Math.rint(value)) {
            throw new DataException(
                    "%s %s out of %s %s is not a whole number of successes out of a whole number of trials"
                            .formatted(prediction.value(), row.get(prediction.value()), outOf, row.get(outOf)));
        }
        return Optional.of(new Observation(value, (long) trials, covariates));
    }

    double mean() {
        return trials == null ? value : value / (double) trials;
    }

    void addTo(Moments moments) {
        if (trials == null) {
            moments.add(value);
        } else {
            moments.addTrials(value, trials);
        }
    }

    private static double measure(Fields row, String column) {
        double value = row.measurement(column).orElse(Double.NaN);
        if (Math.abs(value) > LARGEST_VALUE) {
            throw new DataException("%s: %s is too large to compute with".formatted(column, row.get(column)));
        }
        return value;
    }
}

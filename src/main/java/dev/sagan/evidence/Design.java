package dev.sagan.evidence;

import dev.sagan.evidence.table.Level;
import dev.sagan.plans.Cluster;
import dev.sagan.plans.Estimate;
import dev.sagan.plans.Expectation;
import dev.sagan.plans.Filter;
import dev.sagan.plans.Prediction;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a prediction divides rows into arms and units.
 *
 * @param by the column that tells the arms apart; null for a mean, whose one arm has an empty label
 * @param clusters the columns that name a unit; none if every row is one
 */
record Design(Prediction prediction, @Nullable String by, List<Level> arms, List<String> clusters) {
    static Design of(Prediction prediction) {
        List<String> clusters = switch (prediction.cluster()) {
            case Cluster.Rows() -> List.of();
            case Cluster.Columns columns -> columns.names();
        };
        return switch (prediction.estimate()) {
            case Estimate.Mean() -> new Design(prediction, null, List.of(Level.of("")), clusters);
            case Estimate.Difference difference ->
                new Design(
                        prediction,
                        difference.by(),
                        List.of(Level.of(difference.first()), Level.of(difference.second())),
                        clusters);
        };
    }

    /** The columns in which a row must have a value to count. */
    List<String> essentialColumns() {
        return Stream.of(
                        Stream.of(prediction.value()),
                        Stream.ofNullable(prediction.outOf()),
                        Stream.ofNullable(by),
                        clusters.stream(),
                        prediction.each().stream())
                .flatMap(columns -> columns)
                .toList();
    }

    List<String> columns() {
        return Stream.of(
                        essentialColumns().stream(),
                        prediction.where().stream().map(Filter::column),
                        prediction.cells().keySet().stream())
                .flatMap(columns -> columns)
                .distinct()
                .toList();
    }

    /** Two one-sided tests at the plan's level amount to one interval at twice that level less one. */
    double intervalLevel() {
        return prediction.expect() instanceof Expectation.Within
                ? BigDecimal.valueOf(prediction.level())
                        .multiply(BigDecimal.TWO)
                        .subtract(BigDecimal.ONE)
                        .doubleValue()
                : prediction.level();
    }
}

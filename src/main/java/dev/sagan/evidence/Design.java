package dev.sagan.evidence;

import dev.sagan.evidence.table.Level;
import dev.sagan.plans.Cluster;
import dev.sagan.plans.Estimate;
import dev.sagan.plans.Filter;
import dev.sagan.plans.Prediction;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a prediction divides rows into arms and units. Arms are numbered with the first factor changing fastest.
 *
 * @param factors the columns that tell the arms apart; none if there is one arm
 * @param clusters the columns that name a unit; none if every row is one
 * @param covariates the columns that a correlation measures besides the value: {@code with}, and then the controls
 */
record Design(Prediction prediction, List<Factor> factors, List<String> clusters, List<String> covariates) {
    record Factor(String column, List<Level> levels) {}

    static Design of(Prediction prediction) {
        return new Design(
                prediction,
                prediction.estimate().factors().stream()
                        .map(factor -> new Factor(
                                factor.column(), List.of(Level.of(factor.first()), Level.of(factor.second()))))
                        .toList(),
                prediction.cluster() instanceof Cluster.Columns columns ? columns.names() : List.of(),
                prediction.estimate() instanceof Estimate.Correlation correlation
                        ? Stream.concat(Stream.of(correlation.with()), correlation.controlling().stream())
                                .toList()
                        : List.of());
    }

    @Nullable
    String by() {
        return factors.isEmpty() ? null : factors.getFirst().column();
    }

    List<String> armColumns() {
        return factors.stream().map(Factor::column).toList();
    }

    int armCount() {
        return 1 << factors.size();
    }

    /** The levels of an arm in the {@link #armColumns}. */
    Key arm(int arm) {
        return new Key(IntStream.range(0, factors.size())
                .mapToObj(i -> factors.get(i).levels().get((arm >> i) & 1))
                .toList());
    }

    String describeArm(int arm) {
        return Words.assignments(arm(arm).labelled(armColumns()));
    }

    /** Whether a difference or an interaction adds an arm's mean or takes it away. */
    static int sign(int arm) {
        return Integer.bitCount(arm) % 2 == 0 ? 1 : -1;
    }

    /** The columns that hold measurements. */
    List<String> measuredColumns() {
        return Stream.of(Stream.of(prediction.value()), Stream.ofNullable(prediction.outOf()), covariates.stream())
                .flatMap(columns -> columns)
                .toList();
    }

    /** The columns in which a row must have a value to count. */
    List<String> essentialColumns() {
        return Stream.of(measuredColumns(), armColumns(), clusters, prediction.each())
                .flatMap(List::stream)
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

    Target target() {
        return Target.of(prediction.expect());
    }
}

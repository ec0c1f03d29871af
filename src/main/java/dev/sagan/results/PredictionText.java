package dev.sagan.results;

import static java.util.stream.Collectors.joining;

import dev.sagan.plans.Cluster;
import dev.sagan.plans.Estimate;
import dev.sagan.plans.Filter;
import dev.sagan.plans.Prediction;
import java.math.BigDecimal;

/** What a prediction measures, in plain text: all that decides its verdict, so that the owner seals nothing unread. */
public final class PredictionText {
    private PredictionText() {}

    /** "accuracy with DROPOUT 0.1 minus accuracy with DROPOUT 0, where split is test". */
    public static String quantity(Prediction prediction) {
        String value = prediction.value() + (prediction.outOf() == null ? "" : " out of " + prediction.outOf());
        String estimate = switch (prediction.estimate()) {
            case Estimate.Mean mean -> "the mean of " + value;
            case Estimate.Difference difference ->
                value + " with " + difference.by() + " " + difference.first() + " minus with " + difference.by() + " "
                        + difference.second();
        };
        String filters =
                prediction.where().stream().map(PredictionText::condition).collect(joining(" and "));
        return estimate
                + (filters.isEmpty() ? "" : ", where " + filters)
                + (prediction.each().isEmpty() ? "" : ", for each " + String.join(" and ", prediction.each()));
    }

    /** "one unit per seed". */
    public static String unit(Prediction prediction) {
        return "one unit per "
                + switch (prediction.cluster()) {
                    case Cluster.Rows rows -> "row";
                    case Cluster.Columns columns -> String.join(" and ", columns.names());
                };
    }

    private static String condition(Filter filter) {
        return filter.column()
                + switch (filter) {
                    case Filter.OneOf oneOf -> " is " + String.join(" or ", oneOf.values());
                    case Filter.NoneOf noneOf -> " is not " + String.join(" or ", noneOf.values());
                    case Filter.Compared compared ->
                        " " + compared.comparison().symbol() + " "
                                + BigDecimal.valueOf(compared.bound())
                                        .stripTrailingZeros()
                                        .toPlainString();
                };
    }
}

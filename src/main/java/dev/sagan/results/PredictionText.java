package dev.sagan.results;

import static java.util.stream.Collectors.joining;

import dev.sagan.evidence.Method;
import dev.sagan.plans.Cluster;
import dev.sagan.plans.Estimate;
import dev.sagan.plans.Filter;
import dev.sagan.plans.Prediction;
import java.math.BigDecimal;
import java.util.List;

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
            case Estimate.Ratio ratio ->
                value + " with " + ratio.by() + " " + ratio.first() + " over that with " + ratio.by() + " "
                        + ratio.second();
            case Estimate.Interaction(Estimate.Factor by, Estimate.Factor across) ->
                "the difference in %s (%s %s minus %s) with %s %s minus that with %5$s %7$s"
                        .formatted(
                                value,
                                by.column(),
                                by.first(),
                                by.second(),
                                across.column(),
                                across.first(),
                                across.second());
            case Estimate.Correlation(String with, List<String> controls) ->
                "the Spearman correlation of " + value + " with " + with
                        + (controls.isEmpty() ? "" : ", controlling for " + String.join(" and ", controls));
            case Estimate.Reported reported ->
                "the number at " + reported.pointer()
                        + (reported.lowPointer() == null
                                ? ""
                                : " (interval from " + reported.lowPointer() + " to " + reported.highPointer() + ")");
        };
        String filters =
                prediction.where().stream().map(PredictionText::condition).collect(joining(" and "));
        return estimate
                + (filters.isEmpty() ? "" : ", where " + filters)
                + (prediction.each().isEmpty() ? "" : ", for each " + String.join(" and ", prediction.each()));
    }

    /** "one unit per seed". */
    public static String unit(Prediction prediction) {
        return switch (prediction.cluster()) {
            case Cluster.Rows() -> "one unit per row";
            case Cluster.Columns columns -> "one unit per " + String.join(" and ", columns.names());
            case Cluster.Unknown() -> "the number " + Method.REPORTED.describe();
        };
    }

    /** "at 95% confidence". */
    public static String judgedBy(Prediction prediction) {
        String confidence = "at " + FindingText.percent(prediction.level()) + "% confidence";
        return switch (prediction.interval()) {
            case T ->
                prediction.estimate() instanceof Estimate.Reported ? "by the interval that it reports" : confidence;
            case BOOTSTRAP -> confidence + ", by bootstrap";
            case BCA -> confidence + ", by BCa bootstrap";
            case NONE -> "by the estimate alone";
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

package dev.sagan.plots;

import static java.util.Objects.requireNonNull;

import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Method;
import dev.sagan.evidence.Numbers;
import dev.sagan.evidence.Verdict;
import dev.sagan.plans.Cluster;
import dev.sagan.plans.Estimate;
import dev.sagan.plans.Prediction;
import java.util.List;
import java.util.Optional;

/** The findings of one prediction, and the words that plots use for them. */
record Findings(Prediction prediction, List<Finding> all) {
    static Findings of(Prediction prediction, List<Finding> ofRun) {
        return new Findings(
                prediction,
                ofRun.stream()
                        .filter(finding -> finding.id().equals(prediction.id()))
                        .toList());
    }

    /** An uninterpretable finding may hold a number, but it is no measurement of what was predicted. */
    static boolean hasEstimate(Finding finding) {
        return finding.estimate() != null && finding.verdict() != Verdict.UNINTERPRETABLE;
    }

    /** What was measured. */
    String value() {
        if (prediction.estimate() instanceof Estimate.Reported reported) {
            return Labels.plain(reported.pointer().replace('/', ' ').strip());
        }
        return Labels.plain(prediction.value())
                + (prediction.outOf() == null ? "" : " as a share of " + Labels.plain(prediction.outOf()));
    }

    /** What was estimated from it. */
    String quantity() {
        return switch (prediction.estimate()) {
            case Estimate.Mean() -> "mean " + value();
            case Estimate.Difference difference ->
                "%s, %s minus %s".formatted(value(), difference.first(), difference.second());
            case Estimate.Ratio ratio -> "%s, %s over %s".formatted(value(), ratio.first(), ratio.second());
            case Estimate.Interaction(Estimate.Factor by, Estimate.Factor across) ->
                "%s minus %s in %s, with %s less that with %s"
                        .formatted(by.first(), by.second(), value(), across.first(), across.second());
            case Estimate.Correlation correlation ->
                "rank correlation of %s with %s".formatted(value(), Labels.plain(correlation.with()));
            case Estimate.Reported reported -> value() + ", as reported";
        };
    }

    /** The estimate that would mean that nothing is going on. */
    Optional<Double> noEffect() {
        return switch (prediction.estimate()) {
            case Estimate.Mean() -> Optional.empty();
            case Estimate.Reported reported -> Optional.empty();
            case Estimate.Ratio ratio -> Optional.of(1.0);
            default -> Optional.of(0.0);
        };
    }

    String unit() {
        return prediction.cluster() instanceof Cluster.Columns columns ? Labels.plain(columns.names()) : "row";
    }

    String groupOf(Finding finding) {
        return String.join(
                ", ",
                prediction.each().stream()
                        .map(column -> finding.group().getOrDefault(column, ""))
                        .toList());
    }

    /** "3.70 (-0.171 to 7.57), inconclusive". */
    static String inBrief(Finding finding) {
        Double estimate = finding.estimate();
        if (estimate == null || !hasEstimate(finding)) {
            return finding.verdict().label();
        }
        return finding.digits().format(estimate)
                + range(finding).map(range -> " (" + range + ")").orElse("") + ", "
                + finding.verdict().label();
    }

    String describe(Finding finding) {
        String group = finding.group().isEmpty() ? "" : " for " + groupOf(finding);
        Double estimate = finding.estimate();
        if (estimate == null || !hasEstimate(finding)) {
            return "%s is uninterpretable%s.".formatted(prediction.id(), group);
        }
        Method method = finding.method();
        String basis = method == Method.REPORTED
                ? range(finding).map(range -> range + ", ").orElse("") + method.describe()
                : range(finding)
                                .filter(range -> method != null)
                                .map(range -> "%s %s %s, "
                                        .formatted(
                                                Numbers.percent(finding.level()),
                                                requireNonNull(method).describe(),
                                                range))
                                .orElse("")
                        + "n = " + finding.n();
        return "%s is %s%s (%s).".formatted(subject(), finding.digits().format(estimate), group, basis);
    }

    private String subject() {
        return switch (prediction.estimate()) {
            case Estimate.Mean() -> "The mean";
            case Estimate.Difference difference ->
                "The difference, %s minus %s,".formatted(difference.first(), difference.second());
            case Estimate.Ratio ratio -> "The ratio, %s over %s,".formatted(ratio.first(), ratio.second());
            case Estimate.Interaction interaction -> "The difference of the two differences";
            case Estimate.Correlation correlation ->
                correlation.controlling().isEmpty()
                        ? "The rank correlation"
                        : "The rank correlation, controlling for " + Labels.plain(correlation.controlling()) + ",";
            case Estimate.Reported reported -> "The reported number";
        };
    }

    private static Optional<String> range(Finding finding) {
        return finding.low() == null || finding.high() == null
                ? Optional.empty()
                : Optional.of(finding.digits().range(finding.low(), finding.high()));
    }
}

package dev.sagan.evidence;

import dev.sagan.plans.Estimate;
import dev.sagan.plans.Prediction;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The figure of one prediction, drawn from its findings alone. */
public final class Plot {
    private static final int MOST_GROUPS = 12;

    private final Prediction prediction;
    private final Design design;
    private final List<Finding> findings;
    private final List<Finding> shown;

    private Plot(Prediction prediction, List<Finding> findings) {
        this.prediction = prediction;
        this.design = Design.of(prediction);
        this.findings = findings.stream()
                .filter(finding -> finding.id().equals(prediction.id()))
                .toList();
        this.shown = this.findings.stream()
                .filter(finding -> !finding.arms().isEmpty())
                .limit(MOST_GROUPS)
                .toList();
    }

    /** An SVG image that can be put in a page as it is, or saved as a file. Empty if the findings hold no values. */
    public static Optional<String> svg(Prediction prediction, List<Finding> findings) {
        return of(prediction, findings).map(Plot::draw);
    }

    /** Plain text that says how to read the figure. Empty when the figure is. */
    public static Optional<String> caption(Prediction prediction, List<Finding> findings) {
        return of(prediction, findings).map(Plot::explain);
    }

    private static Optional<Plot> of(Prediction prediction, List<Finding> findings) {
        return Optional.of(new Plot(prediction, findings)).filter(plot -> !plot.shown.isEmpty());
    }

    private String draw() {
        String value = plain(prediction.value())
                + (prediction.outOf() == null ? "" : " as a share of " + plain(prediction.outOf()));
        List<String> factors =
                new ArrayList<>(prediction.each().stream().map(Plot::plain).toList());
        factors.addAll(0, design.armColumns().stream().map(Plot::plain).toList());
        String across = String.join(" and ", factors);
        String title = StringUtils.capitalize(value) + (across.isEmpty() ? "" : " by " + across);
        boolean isMean = design.by() == null;
        Chart.Labels labels = new Chart.Labels(
                title,
                isMean ? "Dashed: predicted " + prediction.expect().describe() : "",
                StringUtils.capitalize(across),
                StringUtils.capitalize(value),
                title + ". " + shown.stream().map(this::describe).collect(Collectors.joining(" ")));
        List<Chart.Group> groups = shown.stream()
                // The baseline, which is the second level, goes on the left, so that a positive difference reads as a
                // rise.
                .map(finding -> new Chart.Group(label(finding), finding.arms().reversed()))
                .toList();
        List<Double> thresholds = isMean ? Target.of(prediction.expect()).thresholds() : List.of();
        return new Chart(labels, groups, thresholds, shown.getFirst().level()).svg();
    }

    private String explain() {
        List<Arm> arms =
                shown.stream().flatMap(finding -> finding.arms().stream()).toList();
        String unit = design.clusters().isEmpty()
                ? "row"
                : design.clusters().stream().map(Plot::plain).collect(Collectors.joining(" and "));
        boolean thinned = arms.stream()
                .anyMatch(arm -> arm.points().size() == Sample.MOST_PLOTTED && arm.n() > Sample.MOST_PLOTTED);
        boolean intervals = arms.stream().anyMatch(arm -> arm.low() != null);
        List<String> sentences = new ArrayList<>();
        sentences.add("Each open circle is one %s%s; filled dots are means%s."
                .formatted(
                        unit,
                        thinned ? " (at most " + Sample.MOST_PLOTTED + " are shown, evenly spread)" : "",
                        intervals ? " with " + Numbers.percent(shown.getFirst().level()) + " intervals" : ""));
        if (design.by() == null) {
            List<String> thresholds = Target.of(prediction.expect()).thresholds().stream()
                    .map(threshold -> Numbers.exact(BigDecimal.valueOf(threshold)))
                    .toList();
            sentences.add((thresholds.size() == 1
                            ? "The dashed line marks the prediction's threshold, "
                            : "Dashed lines mark the prediction's bounds, ")
                    + String.join(" and ", thresholds) + ".");
        } else if (findings.size() == 1) {
            sentences.add(describe(shown.getFirst()));
        }
        if (shown.size() < findings.size()) {
            sentences.add("Of %s groups, %s shown."
                    .formatted(findings.size(), shown.size() == 1 ? "1 is" : shown.size() + " are"));
        }
        return String.join(" ", sentences);
    }

    private String describe(Finding finding) {
        String first = finding.arms().getFirst().label();
        String last = finding.arms().getLast().label();
        String quantity = switch (prediction.estimate()) {
            case Estimate.Difference difference -> "The difference, %s minus %s,".formatted(first, last);
            case Estimate.Ratio ratio -> "The ratio, %s over %s,".formatted(first, last);
            case Estimate.Interaction interaction -> "The interaction";
            default -> "The mean";
        };
        String group = finding.group().isEmpty() ? "" : " for " + label(finding);
        String estimate = finding.estimate() == null ? "unknown" : Numbers.format(finding.estimate());
        String interval = finding.low() == null || finding.high() == null || finding.method() == null
                ? ""
                : "%s %s %s to %s, "
                        .formatted(
                                Numbers.percent(finding.level()),
                                finding.method().describe(),
                                Numbers.format(finding.low()),
                                Numbers.format(finding.high()));
        return "%s is %s%s (%sn = %s).".formatted(quantity, estimate, group, interval, finding.n());
    }

    private String label(Finding finding) {
        return prediction.each().stream()
                .map(column -> finding.group().getOrDefault(column, ""))
                .collect(Collectors.joining(", "));
    }

    private static String plain(String column) {
        return column.replace('_', ' ');
    }
}

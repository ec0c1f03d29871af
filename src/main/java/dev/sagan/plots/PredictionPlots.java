package dev.sagan.plots;

import static java.util.stream.Collectors.joining;

import dev.sagan.evidence.Arm;
import dev.sagan.evidence.DataRows.Name;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Method;
import dev.sagan.evidence.Numbers;
import dev.sagan.evidence.Target;
import dev.sagan.plans.Estimate;
import dev.sagan.plans.Prediction;
import dev.sagan.plots.FigureRequest.Kind;
import dev.sagan.plots.FigureRequest.Option;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Plots of predictions, drawn from their findings alone. */
public final class PredictionPlots {
    private static final int MOST_GROUPS_OF_ARMS = 12;
    private static final int MOST_EFFECTS = 10;

    private final FigureRequest request;
    private final Findings findings;
    private final Prediction prediction;

    private PredictionPlots(FigureRequest request, Findings findings) {
        this.request = request;
        this.findings = findings;
        this.prediction = findings.prediction();
    }

    /** Whether there is anything to show of it. */
    public static boolean canDraw(Prediction prediction, List<Finding> findings) {
        return Findings.of(prediction, findings).all().stream()
                .anyMatch(finding -> Findings.hasEstimate(finding)
                        || !finding.arms().isEmpty()
                        || !finding.scatter().isEmpty());
    }

    /**
     * Throws a {@link Refusal} that says what to write instead.
     *
     * @param predictions the plan's
     * @param primary the one to show if the request names none
     */
    public static Plot draw(
            FigureRequest request, List<Prediction> predictions, Prediction primary, List<Finding> findings) {
        request.allowOnly("A plot of a prediction", Option.XLABEL, Option.YLABEL);
        List<Prediction> named = request.predictions().stream()
                .distinct()
                .map(id -> find(id, predictions))
                .toList();
        List<Prediction> shown =
                !named.isEmpty() ? named : request.kind() == Kind.EFFECTS ? predictions : List.of(primary);
        List<Findings> all = shown.stream()
                .map(prediction -> Findings.of(prediction, findings))
                .toList();
        if (shown.stream().noneMatch(prediction -> canDraw(prediction, findings))) {
            throw FigureRequest.refusal(shown.getFirst().id() + " has no values to draw. "
                    + all.getFirst().all().stream()
                            .map(Finding::reason)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElse("It has no verdict yet."));
        }
        PredictionPlots first = new PredictionPlots(request, all.getFirst());
        Kind kind = request.kind() != null ? request.kind() : all.size() > 1 ? Kind.EFFECTS : first.suitedKind();
        if (all.size() > 1 && kind != Kind.EFFECTS) {
            throw FigureRequest.refusal("Only `effects` shows several predictions. Name one.");
        }
        return switch (kind) {
            case ARMS -> first.arms();
            case EFFECTS -> effects(request, all);
            case SCATTER -> first.scatter();
            case HEATMAP -> first.heatMap();
            case CURVE, IMAGE ->
                throw FigureRequest.refusal(
                        "`%s` shows a file, not a prediction. Add file=PATH.".formatted(kind.code()));
        };
    }

    private static Prediction find(String id, List<Prediction> predictions) {
        return predictions.stream()
                .filter(prediction -> prediction.id().equals(id))
                .findFirst()
                .orElseThrow(() -> FigureRequest.refusal("`%s` is neither a prediction (%s) nor a kind of figure (%s)."
                        .formatted(
                                id,
                                predictions.stream().map(Prediction::id).collect(joining(", ")),
                                FigureRequest.codes(Stream.of(Kind.values())))));
    }

    /** The raw points if they fit, and otherwise the estimates. */
    private Kind suitedKind() {
        int groups = findings.all().size();
        boolean estimated = findings.all().stream().anyMatch(Findings::hasEstimate);
        if (findings.all().stream().anyMatch(finding -> !finding.scatter().isEmpty())) {
            return groups <= Pen.ALL.size() || !estimated ? Kind.SCATTER : Kind.EFFECTS;
        }
        boolean hasArms =
                findings.all().stream().anyMatch(finding -> !finding.arms().isEmpty());
        return hasArms && (groups <= MOST_GROUPS_OF_ARMS || !estimated) ? Kind.ARMS : Kind.EFFECTS;
    }

    private Plot arms() {
        List<Finding> shown = findings.all().stream().limit(MOST_GROUPS_OF_ARMS).toList();
        List<Arm> arms =
                shown.stream().flatMap(finding -> finding.arms().stream()).toList();
        if (arms.isEmpty()) {
            throw FigureRequest.refusal("%1$s has no arms to draw. Use `effects %1$s`.".formatted(prediction.id()));
        }
        String across = Labels.plain(Stream.concat(
                        prediction.estimate().factors().stream().map(Estimate.Factor::column),
                        prediction.each().stream())
                .toList());
        Labels labels =
                request.labels(findings.value() + (across.isEmpty() ? "" : " by " + across), across, findings.value());
        boolean isMean = prediction.estimate() instanceof Estimate.Mean;
        List<Double> thresholds = isMean ? Target.of(prediction.expect()).thresholds() : List.of();
        // The baseline, which is the second level, goes on the left, so that a positive difference reads as a rise.
        List<ArmsChart.Group> groups = shown.stream()
                .map(finding -> new ArmsChart.Group(
                        findings.groupOf(finding), finding.arms().reversed()))
                .toList();
        double level = shown.getFirst().level();
        Canvas canvas = new ArmsChart(labels, groups, thresholds, level)
                .draw(isMean ? "Dashed: predicted " + prediction.expect().describe() : "");
        String sample = arms.stream()
                .filter(arm -> arm.points().size() < arm.n() && arm.points().size() > 1)
                .findFirst()
                .map(arm -> " (at most " + arm.points().size() + " are shown, evenly spread)")
                .orElse("");
        String caption = "Each open circle is one %s%s; filled dots are means%s."
                .formatted(
                        findings.unit(),
                        sample,
                        arms.stream().anyMatch(arm -> arm.low() != null)
                                ? " with " + Numbers.percent(level) + " intervals"
                                : "");
        return plot(canvas, labels, shown, caption + (isMean ? explainThresholds(thresholds) : onlyEstimate()));
    }

    private static String explainThresholds(List<Double> thresholds) {
        return (thresholds.size() == 1
                        ? " The dashed line marks the prediction's threshold, "
                        : " Dashed lines mark the prediction's bounds, ")
                + thresholds.stream()
                        .map(threshold -> Numbers.exact(BigDecimal.valueOf(threshold)))
                        .collect(joining(" and "))
                + ".";
    }

    private static Plot effects(FigureRequest request, List<Findings> all) {
        request.allowOnly("`effects`", Option.XLABEL);
        if (all.size() > MOST_EFFECTS) {
            throw FigureRequest.refusal(
                    "`effects` shows at most " + MOST_EFFECTS + " predictions. Name those that matter.");
        }
        String title = request.labels("Measured against predicted", "", "").title();
        EffectsChart chart = new EffectsChart(title);
        all.forEach(findings ->
                chart.add(findings, request.labels("", findings.quantity(), "").horizontal()));
        List<Finding> every =
                all.stream().flatMap(findings -> findings.all().stream()).toList();
        int shown = all.stream()
                .mapToInt(findings -> Math.min(findings.all().size(), EffectsChart.MOST_ROWS))
                .sum();
        String caption = "Dots are estimates%s; the predicted range is shaded, and ends at a dashed line.%s%s"
                .formatted(
                        every.stream().anyMatch(finding -> finding.low() != null) ? " and bars their intervals" : "",
                        every.stream().anyMatch(finding -> finding.method() == Method.REPORTED)
                                ? " A reported number was " + Method.REPORTED.describe() + "."
                                : "",
                        leftOut(shown, every.size()));
        String description = all.stream()
                .flatMap(findings ->
                        findings.all().stream().limit(EffectsChart.MOST_ROWS).map(findings::describe))
                .collect(joining(" "));
        return new Plot(chart.canvas().svg(title + ". " + description), caption);
    }

    private Plot scatter() {
        List<Finding> shown = findings.all().stream()
                .filter(finding -> !finding.scatter().isEmpty())
                .limit(Pen.ALL.size())
                .toList();
        if (shown.isEmpty() || !(prediction.estimate() instanceof Estimate.Correlation correlation)) {
            throw FigureRequest.refusal(
                    "Only a correlation has a scatter, and %s is none. Name a file and two columns: scatter file=PATH x=COLUMN y=COLUMN."
                            .formatted(prediction.id()));
        }
        String with = Labels.plain(correlation.with());
        Labels labels = request.labels(findings.value() + " against " + with, with, findings.value());
        Canvas canvas = ScatterChart.draw(
                labels,
                shown.stream()
                        .map(finding -> new ScatterChart.Series(findings.groupOf(finding), finding.scatter()))
                        .toList(),
                false,
                false);
        String sample = shown.stream()
                .filter(finding -> finding.scatter().size() < finding.n())
                .findFirst()
                .map(finding -> " (at most " + finding.scatter().size() + " are shown)")
                .orElse("");
        return plot(canvas, labels, shown, "Each mark is one " + findings.unit() + sample + "." + onlyEstimate());
    }

    private Plot heatMap() {
        if (prediction.each().size() != 2) {
            throw FigureRequest.refusal(
                    "A heat map needs two columns in the prediction's `each`, and %s has %s. Use `effects %1$s`, or name a file."
                            .formatted(prediction.id(), prediction.each().size()));
        }
        String across = prediction.each().getFirst();
        String down = prediction.each().getLast();
        HeatMap map = new HeatMap();
        for (Finding finding : findings.all()) {
            Double estimate = finding.estimate();
            map.add(
                    Name.of(finding.group().getOrDefault(across, "")),
                    Name.of(finding.group().getOrDefault(down, "")),
                    estimate != null && Findings.hasEstimate(finding)
                            ? OptionalDouble.of(estimate)
                            : OptionalDouble.empty());
        }
        if (map.isEmpty()) {
            throw FigureRequest.refusal("Every group of %1$s is uninterpretable. Use `arms %1$s` to see the values."
                    .formatted(prediction.id()));
        }
        return map.draw(
                request.labels(findings.quantity(), Labels.plain(across), Labels.plain(down)), "one group's estimate");
    }

    private String onlyEstimate() {
        return findings.all().size() == 1
                ? " " + findings.describe(findings.all().getFirst())
                : "";
    }

    private Plot plot(Canvas canvas, Labels labels, List<Finding> shown, String caption) {
        return new Plot(
                canvas.svg(labels.title() + ". "
                        + shown.stream().map(findings::describe).collect(joining(" "))),
                caption + leftOut(shown.size(), findings.all().size()));
    }

    private static String leftOut(int shown, int all) {
        return shown == all ? "" : " Of %s groups, %s shown.".formatted(all, shown == 1 ? "1 is" : shown + " are");
    }
}

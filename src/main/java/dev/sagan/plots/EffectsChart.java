package dev.sagan.plots;

import static java.util.stream.Collectors.joining;

import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Target;
import dev.sagan.plans.Prediction;
import dev.sagan.plots.Canvas.Anchor;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Estimates and their intervals against the range that was predicted. Each prediction has its own axis, and each group a row. */
final class EffectsChart {
    static final int MOST_ROWS = 40;

    private static final int ROW_HEIGHT = 18;

    private final Canvas canvas;

    EffectsChart(String title) {
        this.canvas = new Canvas(title, 0);
    }

    Canvas canvas() {
        return canvas;
    }

    void add(Findings findings, String axisName) {
        Prediction prediction = findings.prediction();
        Target target = Target.of(prediction.expect());
        List<Finding> shown = findings.all().stream().limit(MOST_ROWS).toList();
        Scale scale = Scale.covering(Stream.of(
                        target.thresholds().stream(),
                        findings.noEffect().stream(),
                        shown.stream()
                                .filter(Findings::hasEstimate)
                                .flatMap(finding -> Stream.of(finding.estimate(), finding.low(), finding.high())))
                .flatMap(values -> values)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue));
        canvas.take(10);
        canvas.write(prediction.id() + ": predicted " + prediction.expect().describe(), Anchor.START, Canvas.STRONG);
        for (Finding finding : shown) {
            canvas.take(8);
            String group = prediction.each().stream()
                    .map(column -> Labels.plain(column) + " " + finding.group().getOrDefault(column, ""))
                    .collect(joining(", "));
            canvas.write((group.isEmpty() ? "" : group + ": ") + Findings.inBrief(finding), Anchor.START, Canvas.MUTED);
            row(findings, finding, target, scale);
        }
        double end = canvas.take(4);
        Panel.horizontalAxis(canvas, scale, axisName, end - ROW_HEIGHT, end + 3);
    }

    private void row(Findings findings, Finding finding, Target target, Scale scale) {
        double top = canvas.take(ROW_HEIGHT + 3) + 3;
        double y = top + ROW_HEIGHT / 2.0;
        double from = Math.max(0, scale.share(target.low()));
        double to = Math.min(1, scale.share(target.high()));
        canvas.line(0, y, 1, y, Canvas.FAINT_LINE);
        canvas.box(
                from,
                top,
                to - from,
                ROW_HEIGHT,
                "fill-opacity=\"0.09\"",
                "Predicted " + findings.prediction().expect().describe());
        for (double threshold : target.thresholds()) {
            canvas.line(
                    scale.share(threshold),
                    top,
                    scale.share(threshold),
                    top + ROW_HEIGHT,
                    "stroke=\"currentColor\" stroke-dasharray=\"4 3\"");
        }
        Double estimate = finding.estimate();
        if (estimate == null || !Findings.hasEstimate(finding)) {
            return;
        }
        if (finding.low() != null && finding.high() != null) {
            canvas.line(
                    scale.share(finding.low()),
                    y,
                    scale.share(finding.high()),
                    y,
                    "stroke=\"currentColor\" stroke-width=\"2\"");
        }
        canvas.dot(scale.share(estimate), y, 4, findings.describe(finding));
    }
}

package dev.sagan.plots;

import dev.sagan.evidence.Numbers;
import dev.sagan.plots.Canvas.Place;
import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Lines through the mean at each x, in a band from the least to the greatest value there. */
final class CurveChart {
    private static final int MOST_MARKED = 25;

    private final Labels labels;
    private final Scale horizontal;
    private final Canvas canvas;
    private final Panel panel;

    private CurveChart(Labels labels, List<Curve.Step> steps, boolean logX, boolean logY) {
        this.labels = labels;
        this.horizontal = Scale.covering(steps.stream().mapToDouble(Curve.Step::x), logX);
        Scale vertical = Scale.covering(
                steps.stream()
                        .filter(step -> !step.isGap())
                        .flatMapToDouble(step ->
                                DoubleStream.of(step.ys().getMin(), step.ys().getMax())),
                logY);
        this.canvas = Panel.canvasFor(labels, vertical);
        this.panel = Panel.add(canvas, vertical, labels.vertical());
        panel.addHorizontalAxis(horizontal, labels.horizontal());
    }

    /** A lone curve may have an empty name. */
    static Canvas draw(Labels labels, SequencedMap<String, Curve> curves, boolean logX, boolean logY) {
        CurveChart chart = new CurveChart(
                labels,
                curves.values().stream()
                        .flatMap(curve -> curve.steps().stream())
                        .toList(),
                logX,
                logY);
        List<String> names = List.copyOf(curves.keySet());
        curves.forEach((name, curve) ->
                curve.stretches().forEach(stretch -> chart.draw(name, Pen.ALL.get(names.indexOf(name)), stretch)));
        if (!names.getFirst().isEmpty()) {
            chart.canvas.legend(names, true);
        }
        return chart.canvas;
    }

    private void draw(String name, Pen pen, List<Curve.Step> steps) {
        if (steps.stream().anyMatch(step -> step.ys().getCount() > 1)) {
            canvas.path(
                    Stream.concat(
                                    steps.stream()
                                            .map(step -> place(step, step.ys().getMax())),
                                    steps.reversed().stream()
                                            .map(step -> place(step, step.ys().getMin())))
                            .toList(),
                    pen.solid() + " fill-opacity=\"0.14\" stroke-opacity=\"0.25\" stroke-width=\"0.75\"");
        }
        canvas.path(
                steps.stream().map(step -> place(step, step.ys().getAverage())).toList(), pen.line());
        // On a long curve the marks would hide the line, so they are there only to be pointed at.
        boolean marked = steps.size() <= MOST_MARKED;
        canvas.group(
                marked ? pen.solid() : "fill-opacity=\"0\"",
                () -> steps.forEach(step -> {
                    Place place = place(step, step.ys().getAverage());
                    canvas.mark(
                            marked ? pen : Pen.INK,
                            place.x(),
                            place.y(),
                            (name.isEmpty() ? "" : name + ", ") + describe(step));
                }));
    }

    private String describe(Curve.Step step) {
        DoubleSummaryStatistics ys = step.ys();
        String from = Numbers.exact(BigDecimal.valueOf(step.xs().getMin()));
        String to = Numbers.exact(BigDecimal.valueOf(step.xs().getMax()));
        return "%s %s: %s%s"
                .formatted(
                        labels.horizontal(),
                        from.equals(to) ? from : from + " to " + to,
                        Numbers.format(ys.getAverage()),
                        ys.getCount() == 1
                                ? ""
                                : ", mean of %s from %s to %s"
                                        .formatted(
                                                ys.getCount(),
                                                Numbers.format(ys.getMin()),
                                                Numbers.format(ys.getMax())));
    }

    private Place place(Curve.Step step, double value) {
        return new Place(horizontal.share(step.x()), panel.y(value));
    }
}

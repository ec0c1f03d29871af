package dev.sagan.plots;

import dev.sagan.evidence.Numbers;
import dev.sagan.evidence.ScatterPoint;
import java.util.List;

/** Points against two axes. */
final class ScatterChart {
    /** @param name empty if there is one series */
    record Series(String name, List<ScatterPoint> points) {}

    private ScatterChart() {}

    static Canvas draw(Labels labels, List<Series> all, boolean logX, boolean logY) {
        List<ScatterPoint> points =
                all.stream().flatMap(series -> series.points().stream()).toList();
        Scale horizontal = Scale.covering(points.stream().mapToDouble(ScatterPoint::x), logX);
        Scale vertical = Scale.covering(points.stream().mapToDouble(ScatterPoint::y), logY);
        Canvas canvas = Panel.canvasFor(labels, vertical);
        Panel panel = Panel.add(canvas, vertical, labels.vertical());
        panel.addHorizontalAxis(horizontal, labels.horizontal());
        for (int i = 0; i < all.size(); i++) {
            Series series = all.get(i);
            Pen pen = Pen.ALL.get(i);
            String prefix = series.name().isEmpty() ? "" : series.name() + ", ";
            canvas.group(
                    pen.open(),
                    () -> series.points()
                            .forEach(point -> canvas.mark(
                                    pen,
                                    horizontal.share(point.x()),
                                    panel.y(point.y()),
                                    "%s%s: %s %s, %s %s"
                                            .formatted(
                                                    prefix,
                                                    point.unit(),
                                                    labels.horizontal(),
                                                    Numbers.format(point.x()),
                                                    labels.vertical(),
                                                    Numbers.format(point.y())))));
        }
        if (!all.getFirst().name().isEmpty()) {
            canvas.legend(all.stream().map(Series::name).toList(), false);
        }
        return canvas;
    }
}

package dev.sagan.plots;

import dev.sagan.plots.Canvas.Anchor;

/** The part of a canvas in which values are drawn against a vertical axis. */
record Panel(Canvas canvas, Scale vertical, double top) {
    private static final int HEIGHT = 210;
    private static final int MOST_STEPS = 8;

    /** A canvas whose margin has room for the axis. */
    static Canvas canvasFor(Labels labels, Scale vertical) {
        return new Canvas(labels.title(), Scale.longestLabel(vertical.ticks(MOST_STEPS)));
    }

    /** Draws the vertical axis under all that is there. */
    static Panel add(Canvas canvas, Scale vertical, String name) {
        canvas.take(8);
        canvas.write(name + (vertical.logarithmic() ? " (log scale)" : ""), Anchor.START, Canvas.MUTED);
        Panel panel = new Panel(canvas, vertical, canvas.take(HEIGHT + 12) + 8);
        for (Scale.Tick tick : vertical.ticks(MOST_STEPS)) {
            panel.rule(tick.value(), gridLine(tick));
            canvas.text(0, -6, panel.y(tick.value()) + 4, Anchor.END, Canvas.MUTED, tick.label());
        }
        return panel;
    }

    void addHorizontalAxis(Scale horizontal, String name) {
        horizontalAxis(canvas, horizontal, name, top, top + HEIGHT);
    }

    /** Draws ticks and their name under all that is there, with grid lines between two heights. */
    static void horizontalAxis(Canvas canvas, Scale scale, String name, double from, double to) {
        int steps = MOST_STEPS;
        while (steps > 2
                && Scale.longestLabel(scale.ticks(steps)) + 1
                        > canvas.charactersIn(1.0 / scale.ticks(steps).size())) {
            steps--;
        }
        double y = canvas.take(Canvas.LINE_HEIGHT + 2) + 12;
        for (Scale.Tick tick : scale.ticks(steps)) {
            double x = scale.share(tick.value());
            canvas.line(x, from, x, to, Canvas.FAINT_LINE);
            canvas.text(x, 0, y, x > 0.96 ? Anchor.END : Anchor.MIDDLE, Canvas.MUTED, tick.label());
        }
        canvas.write(name + (scale.logarithmic() ? " (log scale)" : ""), Anchor.MIDDLE, Canvas.MUTED);
    }

    void rule(double value, String look) {
        canvas.line(0, y(value), 1, y(value), look);
    }

    double y(double value) {
        return top + HEIGHT * (1 - vertical.share(value));
    }

    private static String gridLine(Scale.Tick tick) {
        return tick.value() == 0 ? "stroke=\"currentColor\" stroke-opacity=\"0.45\"" : Canvas.FAINT_LINE;
    }
}

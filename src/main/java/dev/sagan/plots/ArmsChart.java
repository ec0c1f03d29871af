package dev.sagan.plots;

import dev.sagan.evidence.Arm;
import dev.sagan.evidence.Numbers;
import dev.sagan.evidence.Point;
import dev.sagan.plots.Canvas.Anchor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Arms side by side: each one's units, mean and interval. Groups that would crowd a phone go to further panels. */
final class ArmsChart {
    private static final int MOST_COLUMNS = 4;

    /** @param label empty if there is one group */
    record Group(String label, List<Arm> arms) {
        String labelOf(Arm arm) {
            return arms.size() == 1 ? "" : arm.label();
        }
    }

    private final Labels labels;
    private final List<Group> groups;
    private final List<Double> thresholds;
    private final double level;
    private final Scale scale;
    private final Canvas canvas;
    private final int armsPerGroup;

    ArmsChart(Labels labels, List<Group> groups, List<Double> thresholds, double level) {
        this.labels = labels;
        this.groups = groups;
        this.thresholds = thresholds;
        this.level = level;
        this.scale = Scale.covering(DoubleStream.concat(
                thresholds.stream().mapToDouble(Double::doubleValue),
                groups.stream().flatMap(group -> group.arms().stream()).flatMapToDouble(ArmsChart::extent)));
        this.canvas = Panel.canvasFor(labels, scale);
        this.armsPerGroup =
                groups.stream().mapToInt(group -> group.arms().size()).max().orElse(1);
    }

    Canvas draw(String note) {
        canvas.write(note, Anchor.MIDDLE, Canvas.MUTED);
        int perPanel = groupsPerPanel();
        for (int first = 0; first < groups.size(); first += perPanel) {
            panel(groups.subList(first, Math.min(first + perPanel, groups.size())), perPanel);
        }
        canvas.take(2);
        canvas.write(labels.horizontal(), Anchor.MIDDLE, Canvas.MUTED);
        return canvas;
    }

    private int groupsPerPanel() {
        int fitting = Math.clamp(MOST_COLUMNS / armsPerGroup, 1, groups.size());
        while (fitting > 1 && !textFits(1.0 / fitting)) {
            fitting--;
        }
        return Math.ceilDiv(groups.size(), Math.ceilDiv(groups.size(), fitting));
    }

    /** Whether, with this share of the width each, no group would have a word broken or a mean run into its neighbour. */
    private boolean textFits(double width) {
        int room = canvas.charactersIn(width / armsPerGroup);
        return groups.stream()
                .allMatch(group -> longestWord(group.label()) <= canvas.charactersIn(width)
                        && group.arms().stream()
                                .allMatch(arm -> longestWord(group.labelOf(arm)) <= room
                                        && arm.digits().format(arm.mean()).length() <= room / 2 + 1));
    }

    private void panel(List<Group> shown, int places) {
        Panel panel = Panel.add(canvas, scale, labels.vertical());
        thresholds.forEach(threshold -> panel.rule(threshold, Canvas.DASHED_LINE));
        int columns = places * armsPerGroup;
        List<String> armLabels = new ArrayList<>(Collections.nCopies(columns, ""));
        for (int g = 0; g < shown.size(); g++) {
            Group group = shown.get(g);
            if (group.arms().isEmpty()) {
                canvas.text((g + 0.5) / places, 0, panel.top() + 100, Anchor.MIDDLE, Canvas.MUTED, "missing");
            }
            for (int a = 0; a < group.arms().size(); a++) {
                Arm arm = group.arms().get(a);
                int column = g * armsPerGroup + a;
                armLabels.set(column, group.labelOf(arm));
                String name = (group.label() + " " + group.labelOf(arm)).strip();
                marks(panel, arm, name.isEmpty() ? "" : name + ", ", (column + 0.5) / columns, 1.0 / columns);
            }
        }
        canvas.writeColumns(armLabels, columns, Canvas.MUTED);
        canvas.writeColumns(shown.stream().map(Group::label).toList(), places, Canvas.STRONG);
    }

    private void marks(Panel panel, Arm arm, String prefix, double centre, double width) {
        List<Point> points = arm.points();
        double spread = Math.min(width * 0.2, points.size() * 0.008);
        canvas.group("transform=\"translate(-10)\" " + Pen.INK.open(), () -> {
            for (int i = 0; i < points.size(); i++) {
                Point point = points.get(i);
                canvas.dot(
                        centre - spread * (1 - (i + 1.0) / points.size()),
                        panel.y(point.value()),
                        3,
                        prefix + point.unit() + ": " + Numbers.format(point.value()));
            }
        });
        String mean = arm.digits().format(arm.mean());
        String tooltip = prefix + "mean of " + arm.n() + ": " + mean;
        if (arm.low() != null && arm.high() != null) {
            canvas.line(centre, panel.y(arm.low()), centre, panel.y(arm.high()), Pen.INK.line());
            tooltip += ", %s interval %s"
                    .formatted(Numbers.percent(level), arm.digits().range(arm.low(), arm.high()));
        }
        double y = panel.y(arm.mean());
        canvas.dot(centre, y, 4, tooltip);
        canvas.text(centre, 7, clearOfThresholds(panel, y) + 4, Anchor.START, Canvas.STRONG, mean);
    }

    /** Moves a label off any dashed line that would strike it through. */
    private double clearOfThresholds(Panel panel, double y) {
        return thresholds.stream()
                .mapToDouble(panel::y)
                .filter(line -> Math.abs(line - y) < 8)
                .map(line -> y <= line ? line - 8 : line + 8)
                .findFirst()
                .orElse(y);
    }

    private static int longestWord(String text) {
        return Stream.of(StringUtils.split(text)).mapToInt(String::length).max().orElse(0);
    }

    private static DoubleStream extent(Arm arm) {
        return Stream.concat(
                        Stream.of(arm.low(), arm.high(), arm.mean()),
                        arm.points().stream().map(Point::value))
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue);
    }
}

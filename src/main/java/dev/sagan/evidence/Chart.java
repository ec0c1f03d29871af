package dev.sagan.evidence;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.WordUtils;

/**
 * Draws arms side by side as SVG. It has no viewBox: marks are placed in per cent of the width and then nudged by pixels, so
 * text keeps its size on any screen. Text is wrapped for a phone, and groups that would crowd one go to further panels.
 */
final class Chart {
    private static final int NARROWEST_WIDTH = 320;
    private static final double CHARACTER_WIDTH = 6.8;
    private static final int LINE_HEIGHT = 16;
    private static final int PANEL_HEIGHT = 200;
    private static final int MOST_COLUMNS = 4;
    private static final int RIGHT_MARGIN = 8;
    private static final String MUTED = "fill-opacity=\"0.7\"";
    private static final String OPEN_CIRCLES =
            "fill-opacity=\"0\" stroke=\"currentColor\" stroke-opacity=\"0.55\" stroke-width=\"1.25\"";
    private static final String STRONG = "font-weight=\"500\"";

    /** The arms of one finding, labelled by its {@code each} values. */
    record Group(String label, List<Arm> arms) {
        String labelOf(Arm arm) {
            return arms.size() == 1 ? "" : arm.label();
        }
    }

    record Labels(String title, String note, String horizontal, String vertical, String description) {}

    private final Labels labels;
    private final List<Group> groups;
    private final List<Double> thresholds;
    private final double level;
    private final Scale scale;
    private final double leftMargin;
    private final int groupsPerPanel;
    private final StringBuilder body = new StringBuilder();

    Chart(Labels labels, List<Group> groups, List<Double> thresholds, double level) {
        this.labels = labels;
        this.groups = groups;
        this.thresholds = thresholds;
        this.level = level;
        this.scale = Scale.covering(DoubleStream.concat(
                        thresholds.stream().mapToDouble(Double::doubleValue),
                        groups.stream().flatMap(group -> group.arms().stream()).flatMapToDouble(Chart::extent))
                .summaryStatistics());
        this.leftMargin = 32
                + CHARACTER_WIDTH
                        * scale.ticks().stream()
                                .mapToInt(tick -> Numbers.exact(tick).length())
                                .max()
                                .orElse(1);
        int fitting = Math.clamp(MOST_COLUMNS / groups.getFirst().arms().size(), 1, groups.size());
        while (fitting > 1 && !textFits(1.0 / fitting)) {
            fitting--;
        }
        this.groupsPerPanel = Math.ceilDiv(groups.size(), Math.ceilDiv(groups.size(), fitting));
    }

    /** Whether, with this share of the width each, no group would have a word broken or a mean run into its neighbour. */
    private boolean textFits(double width) {
        return groups.stream().allMatch(group -> {
            int room = charactersIn(width / group.arms().size());
            return longestWord(group.label()) <= charactersIn(width)
                    && group.arms().stream()
                            .allMatch(arm -> longestWord(group.labelOf(arm)) <= room
                                    && Numbers.format(arm.mean()).length() <= room / 2 + 1);
        });
    }

    private static int longestWord(String text) {
        return Stream.of(StringUtils.split(text)).mapToInt(String::length).max().orElse(0);
    }

    String svg() {
        body.setLength(0);
        double y = centred(labels.title(), 0.5, 1, 0, STRONG + " font-size=\"13\"");
        y = centred(labels.note(), 0.5, 1, y, MUTED);
        for (int first = 0; first < groups.size(); first += groupsPerPanel) {
            y = panel(groups.subList(first, Math.min(first + groupsPerPanel, groups.size())), y + 10);
        }
        y = centred(labels.horizontal(), 0.5, 1, y + 2, MUTED);
        return String.format(Locale.ROOT, """
                <svg xmlns="http://www.w3.org/2000/svg" class="plot" width="100%%" height="%.0f" role="img" aria-label="%s" \
                fill="currentColor" font-family="Inter, system-ui, sans-serif" font-size="12">
                %s</svg>
                """, y + 6, escape(labels.description()), body);
    }

    /** Draws a panel from {@code top} down, and returns where it ends. */
    private double panel(List<Group> shown, double top) {
        axis(top);
        double bottom = top + PANEL_HEIGHT + 4;
        double groupWidth = 1.0 / groupsPerPanel;
        double belowArms = bottom;
        for (int g = 0; g < shown.size(); g++) {
            Group group = shown.get(g);
            double armWidth = groupWidth / group.arms().size();
            for (int a = 0; a < group.arms().size(); a++) {
                Arm arm = group.arms().get(a);
                double centre = g * groupWidth + (a + 0.5) * armWidth;
                String label = group.labelOf(arm);
                marks(arm, (group.label() + " " + label).strip(), centre, armWidth, top);
                belowArms = Math.max(belowArms, centred(label, centre, armWidth, bottom, MUTED));
            }
        }
        double end = belowArms;
        for (int g = 0; g < shown.size(); g++) {
            end = Math.max(end, centred(shown.get(g).label(), (g + 0.5) * groupWidth, groupWidth, belowArms, STRONG));
        }
        return end;
    }

    private void axis(double top) {
        for (BigDecimal tick : scale.ticks()) {
            double y = y(tick.doubleValue(), top);
            rule(y, tick.signum() == 0 ? "stroke-opacity=\"0.45\"" : "stroke-opacity=\"0.12\"");
            draw(
                    "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"end\" %s>%s</text>",
                    leftMargin - 8, y + 4, MUTED, Numbers.exact(tick));
        }
        thresholds.forEach(threshold -> rule(y(threshold, top), "stroke-opacity=\"0.8\" stroke-dasharray=\"6 4\""));
        String name = StringUtils.abbreviate(labels.vertical(), "…", (int) (PANEL_HEIGHT / CHARACTER_WIDTH));
        draw(
                "<text transform=\"translate(13 %.1f) rotate(-90)\" text-anchor=\"middle\" %s>%s</text>",
                top + PANEL_HEIGHT / 2.0, MUTED, escape(name));
    }

    private void rule(double y, String look) {
        draw(
                "<line x1=\"%.1f\" x2=\"100%%\" y1=\"%.1f\" y2=\"%.1f\" stroke=\"currentColor\" %s/>",
                leftMargin, y, y, look);
    }

    private void marks(Arm arm, String name, double centre, double width, double top) {
        String prefix = name.isEmpty() ? "" : name + ", ";
        double spread = Math.min(width * 0.2, arm.points().size() * 0.008);
        draw("<g transform=\"translate(%.1f)\" %s>", nudge(centre) - 10, OPEN_CIRCLES);
        for (int i = 0; i < arm.points().size(); i++) {
            Point point = arm.points().get(i);
            double x = centre - spread * (1 - (i + 1.0) / arm.points().size());
            draw(
                    "<circle cx=\"%.2f%%\" cy=\"%.1f\" r=\"3\"><title>%s</title></circle>",
                    100 * x,
                    y(point.value(), top),
                    escape(prefix + point.unit() + ": " + Numbers.format(point.value())));
        }
        draw("</g><g transform=\"translate(%.1f)\">", nudge(centre));
        String mean = Numbers.format(arm.mean());
        String tooltip = prefix + "mean of " + arm.n() + ": " + mean;
        if (arm.low() != null && arm.high() != null) {
            draw(
                    "<line x1=\"%1$.2f%%\" x2=\"%1$.2f%%\" y1=\"%2$.1f\" y2=\"%3$.1f\" stroke=\"currentColor\" stroke-width=\"1.5\"/>",
                    100 * centre, y(arm.low(), top), y(arm.high(), top));
            tooltip += ", %s interval %s to %s"
                    .formatted(Numbers.percent(level), Numbers.format(arm.low()), Numbers.format(arm.high()));
        }
        double y = y(arm.mean(), top);
        draw("<circle cx=\"%.2f%%\" cy=\"%.1f\" r=\"4\"><title>%s</title></circle>", 100 * centre, y, escape(tooltip));
        draw(
                "<text x=\"%.2f%%\" y=\"%.1f\" dx=\"7\" %s>%s</text></g>",
                100 * centre, clearOfThresholds(y, top) + 4, STRONG, mean);
    }

    /** Moves a label off any dashed line that would strike it through. */
    private double clearOfThresholds(double y, double top) {
        return thresholds.stream()
                .mapToDouble(threshold -> y(threshold, top))
                .filter(line -> Math.abs(line - y) < 8)
                .map(line -> y <= line ? line - 8 : line + 8)
                .findFirst()
                .orElse(y);
    }

    /** Writes up to three centred lines under {@code top}, and returns where they end. */
    private double centred(String text, double centre, double width, double top, String look) {
        if (text.isBlank()) {
            return top;
        }
        int room = charactersIn(width);
        List<String> lines = WordUtils.wrap(StringUtils.normalizeSpace(text), room, "\n", true)
                .lines()
                .toList();
        if (lines.size() > 3) {
            lines = List.of(
                    lines.get(0), lines.get(1), StringUtils.abbreviate(lines.get(2) + " " + lines.get(3), "…", room));
        }
        double y = top;
        for (String line : lines) {
            y += LINE_HEIGHT;
            draw(
                    "<text x=\"%.2f%%\" y=\"%.1f\" dx=\"%.1f\" text-anchor=\"middle\" %s>%s</text>",
                    100 * centre, y - 2, nudge(centre), look, escape(line));
        }
        return y;
    }

    private int charactersIn(double width) {
        return Math.max(4, (int) ((NARROWEST_WIDTH - leftMargin - RIGHT_MARGIN) * width / CHARACTER_WIDTH));
    }

    /** The pixels that turn a share of the whole width into that share of the width between the margins. */
    private double nudge(double share) {
        return (1 - share) * leftMargin - share * RIGHT_MARGIN;
    }

    private double y(double value, double top) {
        return top + PANEL_HEIGHT * scale.depth(value);
    }

    @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not on the class path.
    private void draw(String element, Object... values) {
        body.append(String.format(Locale.ROOT, element, values)).append('\n');
    }

    private static DoubleStream extent(Arm arm) {
        Stream<Double> interval = Stream.concat(Stream.ofNullable(arm.low()), Stream.ofNullable(arm.high()));
        return Stream.concat(
                        Stream.concat(interval, Stream.of(arm.mean())),
                        arm.points().stream().map(Point::value))
                .mapToDouble(Double::doubleValue);
    }

    private static String escape(String text) {
        return StringEscapeUtils.escapeXml10(text);
    }
}

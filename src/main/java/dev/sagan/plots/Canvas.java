package dev.sagan.plots;

import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Coded;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.WordUtils;

/**
 * An SVG image that is written from the top down. It has no viewBox: an x is a share of the width between the margins and a y is in
 * pixels, so text keeps its size on any screen. Text is wrapped for a phone. Nothing needs a style, which pages forbid.
 */
final class Canvas {
    static final String MUTED = "fill-opacity=\"0.7\"";
    static final String STRONG = "font-weight=\"500\"";
    static final String FAINT_LINE = "stroke=\"currentColor\" stroke-opacity=\"0.12\"";
    static final String DASHED_LINE = "stroke=\"currentColor\" stroke-opacity=\"0.8\" stroke-dasharray=\"6 4\"";
    static final int LINE_HEIGHT = 16;
    static final double CHARACTER_WIDTH = 6.8;

    private static final int NARROWEST_WIDTH = 330;
    private static final int RIGHT_MARGIN = 8;
    private static final int MOST_LINES = 3;

    enum Anchor implements Coded {
        START,
        MIDDLE,
        END
    }

    private final double leftMargin;
    private final StringBuilder body = new StringBuilder();
    private double bottom;

    /** The margin has room for labels of this many characters. */
    Canvas(String title, int marginCharacters) {
        this.leftMargin = 8 + CHARACTER_WIDTH * marginCharacters;
        write(title, Anchor.MIDDLE, STRONG + " font-size=\"13\"");
    }

    /** Takes this much more height, and returns where it starts. */
    double take(double height) {
        bottom += height;
        return bottom - height;
    }

    /** Writes text under all that is there. */
    void write(String text, Anchor anchor, String look) {
        double x = anchor == Anchor.MIDDLE ? 0.5 : 0;
        for (String line : wrap(text, charactersIn(1))) {
            text(x, 0, take(LINE_HEIGHT) + 13, anchor, look, line);
        }
    }

    /** Writes a row of texts, each centred in its own one of so many columns. */
    void writeColumns(List<String> texts, int columns, String look) {
        int lines = 0;
        for (int column = 0; column < texts.size(); column++) {
            List<String> wrapped = wrap(texts.get(column), charactersIn(1.0 / columns));
            for (int line = 0; line < wrapped.size(); line++) {
                text(
                        (column + 0.5) / columns,
                        0,
                        bottom + line * LINE_HEIGHT + 13,
                        Anchor.MIDDLE,
                        look,
                        wrapped.get(line));
            }
            lines = Math.max(lines, wrapped.size());
        }
        take(lines * LINE_HEIGHT);
    }

    /** Names each series beside a sample of its pen. */
    void legend(List<String> names, boolean withLines) {
        int longest = names.stream().mapToInt(String::length).max().orElse(0);
        int columns = Math.clamp(charactersIn(1) / (longest + 7), 1, 4);
        double y = 0;
        for (int i = 0; i < names.size(); i++) {
            y = i % columns == 0 ? take(LINE_HEIGHT + 2) + 10 : y;
            Pen pen = Pen.ALL.get(i);
            double x = (double) (i % columns) / columns;
            draw("<svg x=\"%.2f%%\" y=\"%.1f\" overflow=\"visible\">", 100 * x, y);
            if (withLines) {
                draw("<path d=\"M0 0h30\" %s/>", pen.line());
            }
            draw(
                    "<path transform=\"translate(%d)\" d=\"%s\" %s/></svg>",
                    withLines ? 15 : 4, pen.shape, withLines ? pen.solid() : pen.open());
            text(
                    x,
                    withLines ? 36 : 14,
                    y + 4,
                    Anchor.START,
                    "",
                    StringUtils.abbreviate(names.get(i), "…", charactersIn(1) - 6));
        }
    }

    void text(double x, double dx, double y, Anchor anchor, String look, String text) {
        draw(
                "<text x=\"%.2f%%\" y=\"%.1f\" dx=\"%.0f\" text-anchor=\"%s\" %s>%s</text>",
                100 * x, y, dx, anchor.code(), look, escape(text));
    }

    /** Text that is read upwards, and ends at the place. */
    void uprightText(double x, double y, String look, String text) {
        draw(
                "<svg x=\"%.2f%%\" y=\"%.1f\" overflow=\"visible\">"
                        + "<text transform=\"rotate(-90)\" y=\"4\" text-anchor=\"end\" %s>%s</text></svg>",
                100 * x, y, look, escape(text));
    }

    void line(double x1, double y1, double x2, double y2, String look) {
        draw("<line x1=\"%.2f%%\" y1=\"%.1f\" x2=\"%.2f%%\" y2=\"%.1f\" %s/>", 100 * x1, y1, 100 * x2, y2, look);
    }

    void box(double x, double y, double width, double height, String look, String tooltip) {
        draw(
                "<rect x=\"%.2f%%\" y=\"%.1f\" width=\"%.2f%%\" height=\"%.1f\" %s><title>%s</title></rect>",
                100 * x, y, 100 * width, height, look, escape(tooltip));
    }

    void dot(double x, double y, double radius, String tooltip) {
        draw(
                "<circle cx=\"%.2f%%\" cy=\"%.1f\" r=\"%.0f\"><title>%s</title></circle>",
                100 * x, y, radius, escape(tooltip));
    }

    void mark(Pen pen, double x, double y, String tooltip) {
        if (pen == Pen.INK) {
            dot(x, y, 3, tooltip);
        } else {
            draw(
                    "<svg x=\"%.2f%%\" y=\"%.1f\" overflow=\"visible\"><path d=\"%s\"><title>%s</title></path></svg>",
                    100 * x, y, pen.shape, escape(tooltip));
        }
    }

    /** A line or, if its look has a fill, an area. Its points cannot be in per cent, so it is stretched instead. */
    void path(List<Place> places, String look) {
        String points = places.stream()
                .map(place -> String.format(Locale.ROOT, "%.1f,%.1f", 1000 * place.x(), place.y()))
                .collect(joining(" "));
        draw(
                "<svg height=\"100\" viewBox=\"0 0 1000 100\" preserveAspectRatio=\"none\" overflow=\"visible\">"
                        + "<polyline points=\"%s\" vector-effect=\"non-scaling-stroke\" stroke-linejoin=\"round\" %s/></svg>",
                points, look);
    }

    record Place(double x, double y) {}

    /** Gives one look to all that is drawn meanwhile. */
    void group(String look, Runnable drawing) {
        draw("<g %s>", look);
        drawing.run();
        draw("%s", "</g>");
    }

    /** How many characters fit into a share of the width, on a phone. */
    int charactersIn(double width) {
        return Math.max(3, (int) ((NARROWEST_WIDTH - leftMargin - RIGHT_MARGIN) * width / CHARACTER_WIDTH));
    }

    /** The description is what a screen reader says in place of the image. */
    String svg(String description) {
        return String.format(
                Locale.ROOT,
                """
                <svg xmlns="http://www.w3.org/2000/svg" class="plot" width="100%%" height="%.0f" role="img" aria-label="%s" \
                fill="currentColor" font-family="Inter, system-ui, sans-serif" font-size="12">
                <svg x="%.2f%%" width="%.2f%%" overflow="visible">
                %s</svg></svg>
                """,
                bottom + 6,
                escape(description),
                100 * leftMargin / NARROWEST_WIDTH,
                100 - 100 * (leftMargin + RIGHT_MARGIN) / NARROWEST_WIDTH,
                body);
    }

    private static List<String> wrap(String text, int room) {
        List<String> lines = WordUtils.wrap(StringUtils.normalizeSpace(text), room, "\n", true)
                .lines()
                .toList();
        return lines.size() <= MOST_LINES
                ? lines
                : List.of(
                        lines.get(0),
                        lines.get(1),
                        StringUtils.abbreviate(lines.get(2) + " " + lines.get(3), "…", room));
    }

    @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not on the class path.
    private void draw(String element, Object... values) {
        body.append(String.format(Locale.ROOT, element, values)).append('\n');
    }

    private static String escape(String text) {
        return StringEscapeUtils.escapeXml10(text);
    }
}

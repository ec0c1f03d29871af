package dev.sagan.plots;

import dev.sagan.evidence.DataRows.Name;
import dev.sagan.evidence.Numbers;
import dev.sagan.plots.Canvas.Anchor;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;

/** A grid whose cells are shaded by the mean of their values. A cell with no value is crossed out, so that it cannot pass for zero. */
final class HeatMap {
    private static final int MOST_LEVELS = 30;
    private static final int LONGEST_LABEL = 14;
    private static final int SHADES_IN_KEY = 8;
    private static final double PALEST = 0.05;

    private record Cell(Name column, Name row) {}

    private final SortedSet<Name> columns = new TreeSet<>();
    private final SortedSet<Name> rows = new TreeSet<>();
    private final Map<Cell, DoubleSummaryStatistics> values = new HashMap<>();

    void add(Name column, Name row, OptionalDouble value) {
        columns.add(column);
        rows.add(row);
        if (columns.size() > MOST_LEVELS || rows.size() > MOST_LEVELS) {
            throw FigureRequest.refusal(
                    "A heat map has at most %s %s, and this one would have more. Narrow it with `where`, or use a scatter."
                            .formatted(MOST_LEVELS, columns.size() > MOST_LEVELS ? "columns" : "rows"));
        }
        value.ifPresent(found -> values.computeIfAbsent(new Cell(column, row), cell -> new DoubleSummaryStatistics())
                .accept(found));
    }

    boolean isEmpty() {
        return values.isEmpty();
    }

    Plot draw(Labels labels, String quantity) {
        DoubleSummaryStatistics range = values.values().stream()
                .mapToDouble(DoubleSummaryStatistics::getAverage)
                .summaryStatistics();
        Canvas canvas = new Canvas(labels.title(), longest(rows));
        int room = canvas.charactersIn(1.0 / columns.size());
        boolean numbered = columns.size() <= 10
                && values.values().stream()
                        .allMatch(cell -> Numbers.format(cell.getAverage()).length() <= room);
        // Numbers stay readable only on the paler shades.
        double darkest = numbered ? 0.4 : 0.9;
        int height = rows.size() <= 12 ? 30 : Canvas.LINE_HEIGHT;
        canvas.take(4);
        canvas.write(labels.vertical(), Anchor.START, Canvas.MUTED);
        canvas.take(4);
        for (Name row : rows) {
            double top = canvas.take(height);
            canvas.text(0, -6, top + height / 2.0 + 4, Anchor.END, Canvas.MUTED, shortened(row));
            int place = 0;
            for (Name column : columns) {
                String name = "%s %s, %s %s: ".formatted(labels.horizontal(), column, labels.vertical(), row);
                Square square = new Square(
                        canvas, (double) place++ / columns.size(), top, 1.0 / columns.size() - 0.003, height - 2);
                DoubleSummaryStatistics cell = values.get(new Cell(column, row));
                if (cell == null) {
                    square.crossOut(name + "missing");
                } else {
                    double share = range.getMax() == range.getMin()
                            ? 0.5
                            : (cell.getAverage() - range.getMin()) / (range.getMax() - range.getMin());
                    String mean = Numbers.format(cell.getAverage());
                    square.shade(
                            PALEST + share * (darkest - PALEST),
                            numbered ? mean : "",
                            name + mean + (cell.getCount() == 1 ? "" : ", mean of " + cell.getCount()));
                }
            }
        }
        labelColumns(canvas, room);
        canvas.write(labels.horizontal(), Anchor.MIDDLE, Canvas.MUTED);
        key(canvas, range, darkest);
        int missing = rows.size() * columns.size() - values.size();
        String caption = "Each cell shows %s; a stronger shade is higher, from %s to %s.%s"
                .formatted(
                        quantity,
                        Numbers.format(range.getMin()),
                        Numbers.format(range.getMax()),
                        missing == 0
                                ? ""
                                : " Crossed cells are missing: %s of %s."
                                        .formatted(missing, rows.size() * columns.size()));
        return new Plot(canvas.svg(labels.title() + ". " + caption + " " + extremes()), caption);
    }

    private record Square(Canvas canvas, double x, double top, double width, double height) {
        void crossOut(String tooltip) {
            String stroke = "stroke=\"currentColor\" stroke-opacity=\"0.35\"";
            canvas.line(x, top, x + width, top + height, stroke);
            canvas.line(x, top + height, x + width, top, stroke);
            canvas.box(x, top, width, height, "fill-opacity=\"0\" " + stroke, tooltip);
        }

        void shade(double opacity, String text, String tooltip) {
            canvas.box(x, top, width, height, String.format(Locale.ROOT, "fill-opacity=\"%.2f\"", opacity), tooltip);
            if (!text.isEmpty()) {
                canvas.text(x + width / 2, 0, top + height / 2 + 4, Anchor.MIDDLE, "pointer-events=\"none\"", text);
            }
        }
    }

    private void labelColumns(Canvas canvas, int room) {
        List<String> names = columns.stream().map(HeatMap::shortened).toList();
        if (columns.size() <= 10 && longest(columns) <= room) {
            canvas.writeColumns(names, names.size(), Canvas.MUTED);
            return;
        }
        double top = canvas.take(longest(columns) * Canvas.CHARACTER_WIDTH + 8) + 4;
        int stride = Math.ceilDiv(2 * names.size(), canvas.charactersIn(1));
        for (int i = 0; i < names.size(); i += stride) {
            canvas.uprightText((i + 0.5) / names.size(), top, Canvas.MUTED, names.get(i));
        }
    }

    private static void key(Canvas canvas, DoubleSummaryStatistics range, double darkest) {
        double top = canvas.take(24) + 10;
        for (int i = 0; i < SHADES_IN_KEY; i++) {
            double share = i / (SHADES_IN_KEY - 1.0);
            new Square(canvas, 0.3 + 0.4 * i / SHADES_IN_KEY, top, 0.4 / SHADES_IN_KEY, 10)
                    .shade(
                            PALEST + share * (darkest - PALEST),
                            "",
                            Numbers.format(range.getMin() + share * (range.getMax() - range.getMin())));
        }
        canvas.text(0.3, -6, top + 9, Anchor.END, Canvas.MUTED, Numbers.format(range.getMin()));
        canvas.text(0.7, 6, top + 9, Anchor.START, Canvas.MUTED, Numbers.format(range.getMax()));
    }

    private String extremes() {
        List<Cell> ranked = values.entrySet().stream()
                .sorted(Comparator.comparingDouble((Map.Entry<Cell, DoubleSummaryStatistics> cell) ->
                                cell.getValue().getAverage())
                        .thenComparing(cell -> cell.getKey().column())
                        .thenComparing(cell -> cell.getKey().row()))
                .map(Map.Entry::getKey)
                .toList();
        return "The lowest is at %s and %s, the highest at %s and %s."
                .formatted(
                        ranked.getFirst().column(),
                        ranked.getFirst().row(),
                        ranked.getLast().column(),
                        ranked.getLast().row());
    }

    private static int longest(Set<Name> names) {
        return names.stream().mapToInt(name -> shortened(name).length()).max().orElse(1);
    }

    private static String shortened(Name name) {
        return StringUtils.abbreviateMiddle(name.toString(), "…", LONGEST_LABEL);
    }
}

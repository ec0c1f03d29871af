package dev.sagan.plots;

import static java.util.stream.Collectors.joining;

import dev.sagan.evidence.DataFile;
import dev.sagan.evidence.DataRows;
import dev.sagan.evidence.DataRows.Name;
import dev.sagan.evidence.DataRows.Values;
import dev.sagan.evidence.Numbers;
import dev.sagan.evidence.ScatterPoint;
import dev.sagan.plans.OutputPattern;
import dev.sagan.plots.FigureRequest.Kind;
import dev.sagan.plots.FigureRequest.Option;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.SequencedMap;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Plots of the columns of result files. Files are streamed, and neither memory nor the drawing grows with them. */
public final class FilePlots {
    static final int MOST_POINTS = 800;

    private static final double LARGEST_VALUE = 1e150;
    private static final Name ONLY_SERIES = Name.of("");

    private final FigureRequest request;
    private final List<DataFile> files;
    private final OutputPattern pattern;
    private final String x;
    private final String y;
    private final SortedSet<Name> series = new TreeSet<>();
    private long rows;
    private long leftOut;

    private FilePlots(FigureRequest request, List<DataFile> files) {
        this.request = request;
        this.files = files;
        this.pattern = request.files().orElseThrow();
        this.x = request.require(Option.X);
        this.y = request.require(Option.Y);
    }

    /**
     * Throws a {@link Refusal} that says what to write instead.
     *
     * @param files those that match the request's
     */
    public static Plot draw(FigureRequest request, List<DataFile> files) {
        Kind kind = request.kind();
        if (!request.predictions().isEmpty() || (kind != Kind.CURVE && kind != Kind.SCATTER && kind != Kind.HEATMAP)) {
            throw FigureRequest.refusal("A figure of a file starts with one word: curve, scatter, heatmap or image. "
                    + "Quote a value that has spaces.");
        }
        if (kind == Kind.HEATMAP) {
            request.allowOnly(
                    "A heat map",
                    Option.FILE,
                    Option.X,
                    Option.Y,
                    Option.VALUE,
                    Option.WHERE,
                    Option.ROWS,
                    Option.XLABEL,
                    Option.YLABEL);
            return new FilePlots(request, files).heatMap();
        }
        request.allowOnly(
                "A " + kind.code(),
                Option.FILE,
                Option.X,
                Option.Y,
                Option.BY,
                Option.WHERE,
                Option.ROWS,
                Option.LOG,
                Option.XLABEL,
                Option.YLABEL);
        return kind == Kind.CURVE ? new FilePlots(request, files).curve() : new FilePlots(request, files).scatter();
    }

    private Plot curve() {
        boolean logX = request.isLogarithmic(Option.X);
        boolean logY = request.isLogarithmic(Option.Y);
        SortedMap<Name, Curve> curves = new TreeMap<>();
        read(row -> {
            OptionalDouble across = number(row, x, logX);
            OptionalDouble up = number(row, y, logY);
            Optional<Name> name = seriesOf(row);
            if (across.isPresent() && name.isPresent()) {
                curves.computeIfAbsent(name.get(), any -> new Curve(logX)).add(across.getAsDouble(), up);
            }
            return across.isPresent() && up.isPresent() && name.isPresent();
        });
        SequencedMap<String, Curve> named = new LinkedHashMap<>();
        curves.forEach((name, curve) -> named.put(nameOf(name), curve));
        Labels labels = request.labels(Labels.plain(y) + " over " + Labels.plain(x), Labels.plain(x), Labels.plain(y));
        boolean pooled = curves.values().stream()
                .flatMap(curve -> curve.steps().stream())
                .anyMatch(step -> step.ys().getCount() > 1);
        String caption = !pooled
                ? "Each point is one row"
                : "A line is the mean of the rows at %s %s, and its band runs from the least of them to the greatest"
                        .formatted(
                                curves.values().stream().anyMatch(Curve::isThinned) ? "neighbouring values of" : "each",
                                Labels.plain(x));
        String course = named.entrySet().stream()
                .map(curve -> course(curve.getKey(), curve.getValue()))
                .collect(joining(" "));
        return new Plot(
                CurveChart.draw(labels, named, logX, logY).svg(labels.title() + ". " + course),
                caption + "." + source());
    }

    private static String course(String name, Curve curve) {
        List<List<Curve.Step>> stretches = curve.stretches();
        String subject = name.isEmpty() ? "The line" : "The line of " + name;
        return stretches.isEmpty()
                ? subject + " has no values."
                : "%s goes from %s to %s."
                        .formatted(
                                subject,
                                Numbers.format(
                                        stretches.getFirst().getFirst().ys().getAverage()),
                                Numbers.format(
                                        stretches.getLast().getLast().ys().getAverage()));
    }

    private Plot scatter() {
        boolean logX = request.isLogarithmic(Option.X);
        boolean logY = request.isLogarithmic(Option.Y);
        record Mark(Name series, ScatterPoint point) {}
        List<Mark> marks = new ArrayList<>();
        // Seeded, so that the same data give the same picture.
        Random random = new Random(1);
        read(row -> {
            OptionalDouble across = number(row, x, logX);
            OptionalDouble up = number(row, y, logY);
            Optional<Name> name = seriesOf(row);
            if (across.isEmpty() || up.isEmpty() || name.isEmpty()) {
                return false;
            }
            long place = marks.size() < MOST_POINTS ? marks.size() : random.nextLong(rows - leftOut);
            if (place < MOST_POINTS) {
                Mark mark = new Mark(name.get(), new ScatterPoint(row.place(), across.getAsDouble(), up.getAsDouble()));
                if (place == marks.size()) {
                    marks.add(mark);
                } else {
                    marks.set((int) place, mark);
                }
            }
            return true;
        });
        List<ScatterChart.Series> all = series.stream()
                .map(name -> new ScatterChart.Series(
                        nameOf(name),
                        marks.stream()
                                .filter(mark -> mark.series().equals(name))
                                .map(Mark::point)
                                .toList()))
                .toList();
        Labels labels =
                request.labels(Labels.plain(y) + " against " + Labels.plain(x), Labels.plain(x), Labels.plain(y));
        String caption = "Each mark is one row"
                + (marks.size() < rows - leftOut ? "; " + marks.size() + " were drawn at random." : ".") + source();
        String extent = " %s runs from %s, and %s from %s."
                .formatted(
                        labels.horizontal(),
                        extent(marks.stream().mapToDouble(mark -> mark.point().x())),
                        labels.vertical(),
                        extent(marks.stream().mapToDouble(mark -> mark.point().y())));
        return new Plot(
                ScatterChart.draw(labels, all, logX, logY)
                        .svg(labels.title() + ". " + Labels.count(marks.size(), "point") + "." + extent),
                caption);
    }

    private static String extent(DoubleStream values) {
        DoubleSummaryStatistics range = values.summaryStatistics();
        return Numbers.format(range.getMin()) + " to " + Numbers.format(range.getMax());
    }

    private Plot heatMap() {
        String value = request.require(Option.VALUE);
        HeatMap map = new HeatMap();
        read(row -> {
            Optional<Name> column = row.name(x);
            Optional<Name> line = row.name(y);
            if (column.isEmpty() || line.isEmpty()) {
                return false;
            }
            OptionalDouble number = number(row, value, false);
            map.add(column.get(), line.get(), number);
            return number.isPresent();
        });
        Labels labels = request.labels(
                Labels.plain(value) + " by " + Labels.plain(List.of(x, y)), Labels.plain(x), Labels.plain(y));
        Plot plot = map.draw(labels, "the mean " + Labels.plain(value) + " of its rows");
        return new Plot(plot.svg(), plot.caption() + source());
    }

    /** Offers each row to a test of whether it could be drawn. */
    private void read(Predicate<Values> drawn) {
        List<String> columns = Stream.of(Option.X, Option.Y, Option.VALUE, Option.BY)
                .flatMap(option -> request.find(option).stream())
                .toList();
        Optional<String> problem = new DataRows(
                        pattern, request.find(Option.ROWS).orElse(null), request.filters(), columns)
                .read(files, row -> {
                    rows++;
                    if (!drawn.test(row)) {
                        leftOut++;
                    }
                });
        if (problem.isPresent()) {
            throw FigureRequest.refusal(problem.get() + ".");
        }
        if (rows == leftOut) {
            throw FigureRequest.refusal(
                    rows == 0
                            ? "%s has no rows%s."
                                    .formatted(pattern, request.filters().isEmpty() ? "" : " that pass `where`")
                            : "No row of %s has %s in all of %s."
                                    .formatted(pattern, usable(), String.join(", ", columns)));
        }
    }

    private Optional<Name> seriesOf(Values row) {
        Optional<String> by = request.find(Option.BY);
        Optional<Name> name = by.isPresent() ? row.name(by.get()) : Optional.of(ONLY_SERIES);
        if (name.isPresent() && series.add(name.get()) && series.size() > Pen.ALL.size()) {
            throw FigureRequest.refusal(
                    "`by` can tell %s series apart, and %s has more values. Narrow it with `where`, or leave `by` out."
                            .formatted(Pen.ALL.size(), by.orElseThrow()));
        }
        return name;
    }

    private String nameOf(Name name) {
        return request.find(Option.BY).map(by -> Labels.plain(by) + " " + name).orElse("");
    }

    private static OptionalDouble number(Values row, String column, boolean logarithmic) {
        OptionalDouble number = row.number(column);
        if (Math.abs(number.orElse(0)) > LARGEST_VALUE) {
            throw FigureRequest.refusal(
                    "%s: %s is too large to draw. Leave the row out with `where`.".formatted(row.place(), column));
        }
        return logarithmic && number.orElse(0) <= 0 ? OptionalDouble.empty() : number;
    }

    private String usable() {
        return request.find(Option.LOG).isPresent() ? "a value that the axes can show" : "a value";
    }

    /** Says what was filtered and what was missing, so that no figure hides a choice of rows. */
    private String source() {
        return " From %s of %s%s%s.%s"
                .formatted(
                        Labels.count(rows, "row"),
                        pattern,
                        files.size() == 1 ? "" : " in " + files.size() + " files",
                        request.find(Option.WHERE)
                                .map(where -> ", where " + where)
                                .orElse(""),
                        leftOut == 0
                                ? ""
                                : " Not drawn, for want of %s: %s.".formatted(usable(), Labels.count(leftOut, "row")));
    }
}

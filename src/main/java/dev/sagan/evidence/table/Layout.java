package dev.sagan.evidence.table;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * How a delimited file is laid out, as worked out from its start.
 *
 * @param rowsAboveHeader how many rows with text, such as titles, come before the header
 */
record Layout(char delimiter, boolean quoted, int rowsAboveHeader) {
    private static final int SAMPLE_CHARACTERS = 256 * 1024;
    private static final int SAMPLE_ROWS = 100;
    private static final Pattern DECLARED_DELIMITER =
            Pattern.compile("\"?sep=([^\"\\r\\n])\"?[,;\\t]*\\R", Pattern.CASE_INSENSITIVE);

    static Layout detect(TextFile file, boolean tabsExpected, Columns columns) throws IOException {
        String start = start(file);
        Matcher declared = DECLARED_DELIMITER.matcher(start);
        if (declared.lookingAt()) {
            Layout below = Sample.of(
                            start.substring(declared.end()), declared.group(1).charAt(0))
                    .layout(columns);
            return new Layout(below.delimiter, below.quoted, below.rowsAboveHeader + 1);
        }
        List<Sample> samples = (tabsExpected ? Stream.of('\t', ';', ',', '|') : Stream.of(',', ';', '\t', '|'))
                .map(delimiter -> Sample.of(start, delimiter))
                .toList();
        Sample best =
                samples.stream().max(Comparator.comparingDouble(Sample::fit)).orElseThrow();
        if (best.fit() > 0) {
            return best.layout(columns);
        }
        // In a single column under a name, a comma can only be part of a number.
        Sample unsplit = Sample.of(start, ';');
        return (unsplit.isNamedColumnOfNumbers() ? unsplit : samples.getFirst()).layout(columns);
    }

    CSVFormat format() {
        return CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setQuote(quoted ? Character.valueOf('"') : null)
                .setIgnoreSurroundingSpaces(true)
                .get();
    }

    static List<String> cells(CSVRecord record) {
        return record.stream().map(Cell::trim).toList();
    }

    /** The number of cells up to the last one with text. */
    static int width(List<String> cells) {
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    private static String start(TextFile file) throws IOException {
        StringBuilder start = new StringBuilder();
        char[] buffer = new char[8192];
        try (Reader reader = file.open()) {
            for (int read = reader.read(buffer);
                    read >= 0 && start.length() < SAMPLE_CHARACTERS;
                    read = reader.read(buffer)) {
                start.append(buffer, 0, read);
            }
        }
        return start.toString();
    }

    /** The first rows with text, split at one delimiter. */
    private record Sample(char delimiter, boolean quoted, List<List<String>> rows) {
        static Sample of(String start, char delimiter) {
            Sample sample = new Sample(delimiter, true, new ArrayList<>());
            if (sample.fillFrom(start) || delimiter != '\t') {
                return sample;
            }
            // Many programs write TSV with no quoting, so that a cell may start with a quotation.
            Sample unquoted = new Sample(delimiter, false, new ArrayList<>());
            unquoted.fillFrom(start);
            return start.contains("\t") ? unquoted : sample;
        }

        /** Returns false if it met text after a closing quote. */
        private boolean fillFrom(String start) {
            try (CSVParser parser = CSVParser.parse(start, new Layout(delimiter, quoted, 0).format())) {
                parser.stream()
                        .map(Layout::cells)
                        .filter(row -> width(row) > 0)
                        .limit(SAMPLE_ROWS)
                        .forEach(rows::add);
                return true;
            } catch (IOException | UncheckedIOException e) {
                return DelimitedTable.isUnclosedQuote(e);
            }
        }

        /** How well the delimiter makes a table: the share of rows as wide as the header, and more for a header of names. */
        double fit() {
            if (rows.isEmpty()) {
                return 0;
            }
            int position = headerByShape();
            List<String> header = rows.get(position);
            if (header.size() < 2) {
                return 0;
            }
            long alike = rows.stream()
                    .skip(position)
                    .filter(row -> row.size() == header.size())
                    .count();
            return (double) alike / rows.size() + (isNames(header) ? 1 : 0);
        }

        boolean isNamedColumnOfNumbers() {
            return rows.size() > 1
                    && isNames(rows.getFirst())
                    && Numerals.isNumber(rows.get(1).getFirst());
        }

        Layout layout(Columns columns) {
            if (rows.isEmpty()) {
                return new Layout(delimiter, quoted, 0);
            }
            // A title can have the very shape of a header; the names that are asked for tell them apart.
            int header = headerByShape();
            for (int i = 0; i < rows.size() && (i <= header || isNames(rows.get(i))); i++) {
                if (wantedIn(rows.get(i), columns) > wantedIn(rows.get(header), columns)) {
                    header = i;
                }
            }
            return new Layout(delimiter, quoted, header);
        }

        private int headerByShape() {
            int usualWidth = commonest(Layout::width);
            int usualSize = commonest(List::size);
            int first = IntStream.range(0, rows.size())
                    .filter(i -> width(rows.get(i)) >= usualWidth && width(rows.get(i)) <= usualSize)
                    .findFirst()
                    .orElse(0);
            if (isNames(rows.get(first))) {
                return first;
            }
            // The first row of the usual shape has numbers: it is data under a header of another width, or a header
            // with numbers.
            boolean onlyNumbers = rows.get(first).stream().allMatch(Numerals::isNumber);
            return IntStream.range(0, first)
                    .filter(i ->
                            width(rows.get(i)) > 1 && !rows.get(i).getFirst().startsWith("#"))
                    .findFirst()
                    .orElse(onlyNumbers && !rows.getFirst().getFirst().startsWith("#") ? 0 : first);
        }

        private int commonest(ToIntFunction<List<String>> measure) {
            return rows.stream()
                    .collect(Collectors.groupingBy(measure::applyAsInt, Collectors.counting()))
                    .entrySet()
                    .stream()
                    .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                    .orElseThrow()
                    .getKey();
        }

        private static boolean isNames(List<String> row) {
            return row.stream().noneMatch(Numerals::isNumber);
        }

        private static long wantedIn(List<String> row, Columns columns) {
            return row.stream().filter(columns::isNeeded).count();
        }
    }
}

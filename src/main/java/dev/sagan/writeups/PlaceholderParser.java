package dev.sagan.writeups;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class PlaceholderParser {
    private static final Pattern FIGURE = Pattern.compile("(?i)figure(?:\\s+(.*))?");
    private static final Pattern SHAPE = Pattern.compile(
            "(?<sample>(?i:sample)\\s+)?(?<name>\"[^\"]+\"|[^\\[\\]:|\"]+)(?<selectors>(?:\\[(?:\"[^\"]*+\"|[^\\]\"]++)*+])*+)"
                    + "(?:\\s*:(?<column>[^|]+)|\\.(?<field>\\w+))?\\s*(?:\\|(?<format>.*))?");
    private static final Pattern SELECTOR =
            Pattern.compile("(?:([^=,\"\\[\\]]+)=)?\\s*(?:\"([^\"]*)\"|([^,\"\\[\\]\\s][^,\"\\[\\]]*))");

    private PlaceholderParser() {}

    /** @throws Refusal if the text has none of the forms */
    static Placeholder parse(String written) {
        // A bar is escaped in a Markdown table, and a word processor curls quotes.
        String text = written.replace("\\|", "|")
                .replaceAll("[“”]", "\"")
                .replaceAll("\\h", " ")
                .strip();
        Matcher figure = FIGURE.matcher(text);
        if (figure.matches()) {
            return new Placeholder.Figure(requireNonNullElse(figure.group(1), ""));
        }
        Matcher shape = SHAPE.matcher(text);
        if (!shape.matches()) {
            throw Refusal.invalid(
                    "Write a placeholder as {{H1.estimate}}, {{H1[arm].mean}}, {{file.csv[seed=1]:column}}, "
                            + "{{sample file.csv}} or {{figure}}.");
        }
        String name = shape.group("name").replace("\"", "").strip();
        List<Placeholder.Selector> selectors = SELECTOR.matcher(shape.group("selectors"))
                .results()
                .map(found -> new Placeholder.Selector(
                        Texts.blankToNull(found.group(1)),
                        requireNonNullElse(found.group(2), found.group(3)).strip()))
                .toList();
        String column = Texts.blankToNull(shape.group("column"));
        NumberFormat format = NumberFormat.parse(shape.group("format"));
        if (shape.group("sample") != null) {
            if (shape.group("field") != null || !format.equals(NumberFormat.USUAL)) {
                throw Refusal.invalid(
                        "A sample is shown as it is. Name its columns after a colon: {{sample file.csv:prompt,answer}}.");
            }
            return new Placeholder.Sample(
                    name, selectors, column == null ? List.of() : List.of(column.split("\\s*,\\s*")));
        }
        return column == null
                ? new Placeholder.Named(name, selectors, requireNonNullElse(shape.group("field"), ""), format)
                : new Placeholder.FileField(name, selectors, column, format);
    }
}

package dev.sagan.cli;

import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.JsonNodeFeature;

/** Results go to standard output, as text or as one JSON value; everything else goes to standard error. */
record Output(Shell shell, boolean json) {
    // Titles, notes and log tails are other people's text, and must not be able to drive the terminal.
    private static final Pattern CONTROL = Pattern.compile("\\e\\[[0-9;?]*[A-Za-z]|[\\p{Cc}&&[^\\n\\t]]");

    private record Failure(String error, String message) {}

    /** Holds Jackson back until a command has JSON to print. */
    private static final class Pretty {
        static final ObjectWriter WRITER = Json.MAPPER
                .writer()
                .with(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                                .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                                .withObjectEmptySeparator("")
                                .withArrayEmptySeparator(""))
                        .withArrayIndenter(new DefaultIndenter("  ", "\n")));
    }

    void result(Object value, String text) {
        result(value, List.of(text));
    }

    void result(Object value, List<String> lines) {
        if (json) {
            shell.out().println(Pretty.WRITER.writeValueAsString(value));
        } else {
            lines.forEach(this::line);
        }
    }

    /** For the commands whose result is the server's reply, with or without {@code --json}. */
    void reply(JsonNode reply) {
        shell.out()
                .println(Pretty.WRITER
                        .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
                        .writeValueAsString(reply));
    }

    /** Part of a result that is printed as it comes. */
    void line(String line) {
        shell.out().println(printable(line));
    }

    /** A file's text, unchanged unless a terminal would show it. */
    void document(String text) {
        shell.out().print(shell.isTerminal() ? printable(text) : text);
        if (shell.out().checkError()) {
            throw Refusal.conflict("io_error", "Standard output was closed or is full, so the text is incomplete.");
        }
    }

    void progress(String line) {
        shell.err().println(printable(line));
    }

    void error(String code, String message) {
        error(new Failure(code, message), message);
    }

    void error(Object value, String message) {
        progress("sagan: " + message);
        result(value, List.of());
    }

    /** Pads each column to its widest cell. */
    static List<String> table(List<List<String>> rows) {
        Map<Integer, Integer> widths = new HashMap<>();
        rows.forEach(row -> IntStream.range(0, row.size())
                .forEach(column -> widths.merge(column, row.get(column).length(), Math::max)));
        return rows.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(column -> row.get(column)
                                + " "
                                        .repeat(widths.getOrDefault(column, 0)
                                                - row.get(column).length()))
                        .collect(joining("  "))
                        .stripTrailing())
                .toList();
    }

    private static String printable(String text) {
        return CONTROL.matcher(text).replaceAll("");
    }
}

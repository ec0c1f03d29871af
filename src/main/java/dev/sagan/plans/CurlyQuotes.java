package dev.sagan.plans;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;

/**
 * To YAML a curly quote is a letter, so it ends “a, b” or “a: b” half way. This finds the values that were cut like that, and gives them
 * straight quotes. Curly quotes anywhere else are the author's text, and stay.
 */
final class CurlyQuotes {
    private static final int MOST_MENDED = 200;
    private static final Pattern QUOTED = Pattern.compile("“([^“”\n]*)”|‘([^‘’\n]*)’");

    private CurlyQuotes() {}

    /** Changes one character for one. */
    static String straighten(String written, LoadSettings settings) {
        String text = written;
        for (int mended = 0; mended < MOST_MENDED && QUOTED.matcher(text).find(); mended++) {
            Optional<String> next = mendFirst(text, settings);
            if (next.isEmpty()) {
                break;
            }
            text = next.get();
        }
        return text;
    }

    private static Optional<String> mendFirst(String text, LoadSettings settings) {
        for (Event event : new Parse(settings).parseString(text)) {
            if (event instanceof ScalarEvent scalar
                    && scalar.isPlain()
                    && scalar.getValue().matches("“[^”]*|‘[^’]*")) {
                int start = text.offsetByCodePoints(
                        0, scalar.getStartMark().map(Mark::getIndex).orElse(0));
                Matcher quoted = QUOTED.matcher(text).region(start, text.length());
                if (quoted.lookingAt()) {
                    String inside = text.substring(start + 1, quoted.end() - 1);
                    char quote = inside.contains("'") ? '"' : '\'';
                    return Optional.of(
                            text.substring(0, start) + quote + inside + quote + text.substring(quoted.end()));
                }
            }
        }
        return Optional.empty();
    }
}

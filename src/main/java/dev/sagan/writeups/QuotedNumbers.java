package dev.sagan.writeups;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** For a text that has no stored output behind it, and so may only repeat the numbers of its source. */
public final class QuotedNumbers {
    private static final Parser PARSER = Parser.builder().build();
    private static final TextContentRenderer PLAIN =
            TextContentRenderer.builder().build();
    private static final Pattern LIST_MARKER = Pattern.compile("(?m)^ *\\d{1,2}[.)] ");

    private QuotedNumbers() {}

    /** Both are Markdown. A minus sign may be dropped, as in "fell by 0.3", but not added. */
    public static List<String> absentFrom(String source, String text) {
        Set<String> known = numerals(source)
                .flatMap(numeral -> Stream.of(numeral.value(), signed(numeral)))
                .collect(Collectors.toSet());
        return numerals(text)
                .filter(numeral -> !known.contains(signed(numeral)))
                .map(Numeral::text)
                .distinct()
                .toList();
    }

    private static Stream<Numeral> numerals(String markdown) {
        String prose = PLAIN.render(PARSER.parse(markdown)).replace('−', '-');
        return Numeral.in(LIST_MARKER.matcher(prose).replaceAll("")).stream();
    }

    private static String signed(Numeral numeral) {
        return (numeral.text().startsWith("-") ? "-" : "") + numeral.value();
    }
}

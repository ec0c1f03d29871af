package dev.sagan.writeups;

import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/** What a text is written in. */
public enum Syntax {
    PLAIN,
    MARKDOWN,
    HTML;

    /** A pattern that gives up at the next opening, so that many unclosed ones do not each search the whole text. */
    public static final String COMMENT = "<!--(?:(?!<!--).)*?-->";

    private static final Pattern HTML_START =
            Pattern.compile("(?i)[\\s\\uFEFF]*+<(!--\\s*legacy-sagan-card|!doctype|html|style|div|section|article)\\b");

    public static Syntax of(String body) {
        return HTML_START.matcher(body).lookingAt() ? HTML : MARKDOWN;
    }

    /** What shows exactly this text, on one line. */
    public String literal(String text) {
        String line = text.strip().replaceAll("\\s+", " ");
        return switch (this) {
            case PLAIN -> line;
            case MARKDOWN -> line.replaceAll("[\\\\`*\\[\\]<&|${]|(?<!\\w)_|_(?!\\w)", "\\\\$0");
            case HTML -> StringEscapeUtils.escapeXml10(line);
        };
    }
}

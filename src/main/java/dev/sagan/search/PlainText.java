package dev.sagan.search;

import dev.sagan.platform.Texts;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;

/** The words of Markdown or HTML, on one line. It parses no Markdown, so no nesting can overflow the stack. */
final class PlainText {
    private static final Pattern CLOSING_TAG = Pattern.compile(
            "(?i)</(?:html|body|div|p|section|table|style|script|svg|h[1-6]|ul|ol|details|span|b|em|strong)>");
    private static final Pattern LINE_MARKS =
            Pattern.compile("(?m)^[ \\t]*+(?:#{1,6} |[-*+>] |```\\w*+|[-|: =]{3,}+$)");
    private static final Pattern LINK = Pattern.compile("!?\\[([^\\[\\]\\n]{0,300}+)]\\(([^()\\s]{0,500}+)\\)");
    private static final Pattern DATA_URL = Pattern.compile("data:[\\w/+.-]{1,60};base64,[\\w+/=]++");
    private static final Pattern MARKS = Pattern.compile("\\*\\*|[`\\x00\\u00ad\\u200b\\ufeff]");
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}\\p{Cc}\\p{Cs}]++");

    private PlainText() {}

    static String of(String written) {
        String text = DATA_URL.matcher(Texts.storable(written)).replaceAll("");
        text = LINE_MARKS.matcher(text).replaceAll("");
        if (CLOSING_TAG.matcher(text).find()) {
            text = Jsoup.parse(text).text();
        }
        return line(MARKS.matcher(LINK.matcher(text).replaceAll("$1 ($2)")).replaceAll(""));
    }

    /** For text that has no markup. */
    static String line(String text) {
        return SPACES.matcher(Texts.storable(text)).replaceAll(" ").strip();
    }
}

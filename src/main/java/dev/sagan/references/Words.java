package dev.sagan.references;

import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/** Cleans text from outside. */
public final class Words {
    private static final Pattern INVISIBLE =
            Pattern.compile("[\\uFEFF\\u200B\\u00AD\\u202A-\\u202E\\u2066-\\u2069\\p{Cs}]");
    private static final Pattern SPACES = Pattern.compile("[\\p{Z}\\p{Cc}]+");
    private static final Pattern DAY = Pattern.compile("(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)");

    private Words() {}

    /** On one line, with single spaces. */
    public static String line(String text) {
        String visible = INVISIBLE.matcher(text).replaceAll("");
        return Normalizer.normalize(SPACES.matcher(visible).replaceAll(" ").strip(), Normalizer.Form.NFC);
    }

    public static String ofHtml(String html) {
        return line(Jsoup.parseBodyFragment(html).text());
    }

    /** Feeds often escape a title twice. */
    static String unescaped(String text) {
        return text.matches(".*&#?\\w+;.*") ? Parser.unescapeEntities(text, true) : text;
    }

    /** The day that a text starts with, as 2024-03-09 or 2024/3/9. */
    public static @Nullable LocalDate day(String text) {
        Matcher day = DAY.matcher(text);
        try {
            return day.lookingAt()
                    ? LocalDate.of(
                            Integer.parseInt(day.group(1)),
                            Integer.parseInt(day.group(2)),
                            Integer.parseInt(day.group(3)))
                    : null;
        } catch (DateTimeException noSuchDay) {
            return null;
        }
    }

    /** Lower-case words, without accents or punctuation. */
    public static String folded(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]+", " ")
                .strip();
    }
}

package dev.sagan.references;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;

/** Cleans text from outside. */
public final class Words {
    private static final Pattern INVISIBLE =
            Pattern.compile("[\\uFEFF\\u200B\\u00AD\\u202A-\\u202E\\u2066-\\u2069\\p{Cs}]");
    private static final Pattern SPACES = Pattern.compile("[\\p{Z}\\p{Cc}]+");

    private Words() {}

    /** On one line, with single spaces. */
    public static String line(String text) {
        String visible = INVISIBLE.matcher(text).replaceAll("");
        return Normalizer.normalize(SPACES.matcher(visible).replaceAll(" ").strip(), Normalizer.Form.NFC);
    }

    public static String ofHtml(String html) {
        return line(Jsoup.parseBodyFragment(html).text());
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

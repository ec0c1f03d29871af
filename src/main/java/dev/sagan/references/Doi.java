package dev.sagan.references;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.web.util.UriUtils;

/** In lower case, as case means nothing in a DOI. */
public record Doi(String value) implements Identifier {
    private static final Pattern WHOLE = Pattern.compile(
            "(?:doi:?\\s?|(?:https?://)?(?:dx\\.|www\\.)?doi\\.org/)?(10\\.\\d{4,9}(?:\\.\\d+)*/\\S{1,200}?)[.,;]?",
            Pattern.CASE_INSENSITIVE);

    public static Optional<Doi> parse(String text) {
        Matcher doi = WHOLE.matcher(Words.line(unescaped(text)));
        return doi.matches() ? Optional.of(new Doi(doi.group(1).toLowerCase(Locale.ROOT))) : Optional.empty();
    }

    private static String unescaped(String text) {
        try {
            return UriUtils.decode(text, UTF_8);
        } catch (IllegalArgumentException notEscaped) {
            return text;
        }
    }

    @Override
    public String key() {
        return "doi:" + value;
    }

    /** As it stands in an address. */
    public String path() {
        return UriUtils.encodePath(value, UTF_8).replace(";", "%3B");
    }

    @Override
    public String url() {
        return "https://doi.org/" + path();
    }

    @Override
    public String label() {
        return "doi:" + value;
    }
}

package dev.sagan.references;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Without its version, and without the subject class that an id from before 2007 may carry. */
public record ArxivId(String value) implements Identifier {
    static final String MODERN = "\\d{2}(?:0[1-9]|1[0-2])\\.\\d{4,5}";
    static final String BEFORE_2007 = "[a-z]+(?:-[a-z]+)?(?:\\.[a-z-]{2,})?/\\d{7}";

    /** What may stand before an id. */
    static final String PREFIX =
            "(?:(?:https?://)?(?:[a-z0-9]+\\.){0,2}(?:arxiv|alphaxiv|ar5iv)\\.org/(?:abs|pdf|html)/"
                    + "|(?:https?://)?huggingface\\.co/papers/"
                    + "|(?:doi:\\s?|(?:https?://)?(?:dx\\.)?doi\\.org/)?10\\.48550/arxiv\\."
                    + "|oai:arxiv\\.org:|(?:arxiv (?:preprint|e-prints),? )?arxiv(?: preprint)?[:.]?\\s?|abs/)";

    private static final Pattern WHOLE = Pattern.compile(
            PREFIX + "?(" + MODERN + "|" + BEFORE_2007 + ")(?:v\\d+)?(?:\\.pdf)?[/.]?(?:[?#].*|\\s?\\[[\\w.-]+])?",
            Pattern.CASE_INSENSITIVE);

    public static Optional<ArxivId> parse(String text) {
        Matcher id = WHOLE.matcher(Words.line(text));
        return id.matches()
                ? Optional.of(new ArxivId(id.group(1).toLowerCase(Locale.ROOT).replaceFirst("\\.[a-z-]+/", "/")))
                : Optional.empty();
    }

    @Override
    public String key() {
        return "arxiv:" + value;
    }

    @Override
    public String url() {
        return "https://arxiv.org/abs/" + value;
    }

    public String pdfUrl() {
        return "https://arxiv.org/pdf/" + value;
    }

    @Override
    public String label() {
        return "arXiv:" + value;
    }
}

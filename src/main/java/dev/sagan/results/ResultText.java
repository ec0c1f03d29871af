package dev.sagan.results;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import org.jspecify.annotations.Nullable;

/** What a clean result says. Each change to it is a new version. */
public record ResultText(
        String title, String claim, String bodyMd, @Nullable Confidence confidence) {
    static final int LONGEST_TITLE = 300;
    static final int LONGEST_CLAIM = 1000;
    static final int LONGEST_BODY = 100_000;

    public ResultText {
        title = checked("title", title, LONGEST_TITLE);
        claim = checked("claim", claim, LONGEST_CLAIM);
        bodyMd = checked("body", bodyMd, LONGEST_BODY);
    }

    private static String checked(String field, String text, int longest) {
        if (text.isBlank() || text.length() > longest) {
            throw Refusal.invalid("A result's " + field + " needs 1 to " + longest + " characters.");
        }
        return Texts.storable(text);
    }
}

package dev.sagan.discussion;

import dev.sagan.platform.Coded;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What has become of the passage that a thread is about.
 *
 * @param passage as it now reads; the quote itself if it is gone
 */
public record Anchor(State state, String passage) {
    public enum State implements Coded {
        UNCHANGED,
        EDITED,
        GONE
    }

    /** In the text as the reader may see it. Empty for a comment that quotes nothing of the record's text. */
    public static Optional<Anchor> of(Comment comment, Supplier<String> markdown) {
        return Optional.ofNullable(comment.quote())
                .filter(quote -> comment.quotesText())
                .map(quote -> in(markdown.get(), quote));
    }

    static Anchor in(String markdown, String quote) {
        return Quotes.isIn(markdown, quote)
                ? new Anchor(State.UNCHANGED, quote)
                : Quotes.nearest(markdown, quote)
                        .map(passage -> new Anchor(State.EDITED, passage))
                        .orElse(new Anchor(State.GONE, quote));
    }
}

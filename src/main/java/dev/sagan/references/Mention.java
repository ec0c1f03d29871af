package dev.sagan.references;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A paper as a text cites it. It has an id, a title, both, or only authors and a year.
 *
 * @param words how the text names it
 * @param id an arXiv id or a DOI
 * @param title the one that the text gives it
 */
public record Mention(
        String words, @Nullable String id, @Nullable String title) {
    public Optional<Identifier> identifier() {
        return Optional.ofNullable(id).flatMap(Identifier::parse);
    }

    /** What to look up. Empty if there is nothing to go by. */
    public Optional<String> key() {
        return identifier()
                .map(Identifier::key)
                .or(() -> Optional.ofNullable(title).map(named -> "title:" + Words.folded(named)));
    }
}

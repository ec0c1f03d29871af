package dev.sagan.results;

import dev.sagan.writeups.Confidence;
import dev.sagan.writeups.Wording;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a writer sends. A text that is null stays as it is; one that is sent may hold placeholders.
 *
 * @param confidence gives the new level from the old
 */
public record ResultChange(
        @Nullable String title,
        @Nullable String claim,
        @Nullable String bodyMd,
        UnaryOperator<@Nullable Confidence> confidence) {
    Wording sourceAfter(ResultText old) {
        return Wording.from(part -> {
            String sent = switch (part) {
                case TITLE -> title;
                case CLAIM -> claim;
                case BODY -> bodyMd;
            };
            return sent == null ? old.source().of(part) : old.filled().sourceOf(part, sent);
        });
    }

    /** The title and the body repeat the confidence, so they follow it. */
    static Wording following(Wording source, @Nullable Confidence before, @Nullable Confidence after) {
        if (before == null || after == null) {
            return source;
        }
        return new Wording(
                source.title().replace("(" + before + " confidence)", "(" + after + " confidence)"),
                source.claim(),
                source.bodyMd().replaceAll("(Confidence:(?:\\W|</?\\w+>){0,8})" + before + "\\b", "$1" + after));
    }
}

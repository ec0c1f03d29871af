package dev.sagan.results;

import dev.sagan.experiments.Experiment;
import dev.sagan.writeups.Syntax;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jooq.Condition;
import org.jooq.Field;
import org.jsoup.Jsoup;
import org.jspecify.annotations.Nullable;

/**
 * A result, and the names that it goes by.
 *
 * @param supersededAt when its experiment got a newer result; what names the experiment since then means that one
 */
public record Cited(
        CleanResult result,
        @Nullable Experiment experiment,
        @Nullable Instant supersededAt) {
    /** Whether what was written then, about the experiment, is about this result. */
    public boolean wasNewestAt(Instant written) {
        return supersededAt == null || written.isBefore(supersededAt);
    }

    /** Whether a text links to it, or names its experiment by number or link. */
    public boolean isMentionedIn(String text, Instant written) {
        if (text.contains(result.id().toString())) {
            return true;
        }
        if (experiment == null || !wasNewestAt(written)) {
            return false;
        }
        // In HTML, #333 is more often a colour.
        String words = Syntax.of(text) == Syntax.HTML ? Jsoup.parse(text).text() : text;
        return text.contains(experiment.id().toString())
                || Pattern.compile("(?<![\\w&/])#" + experiment.number() + "(?!\\w)")
                        .matcher(words)
                        .find();
    }

    /** Narrows a search to the texts that {@link #isMentionedIn} could accept. */
    public Condition mayBeMentionedIn(Field<String> text) {
        Condition linked = text.contains(result.id().toString());
        return experiment == null
                ? linked
                : linked.or(text.contains("#" + experiment.number()))
                        .or(text.contains(experiment.id().toString()));
    }
}

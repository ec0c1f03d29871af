package dev.sagan.discussion;

import static java.util.stream.Collectors.joining;

import dev.sagan.access.Account;
import dev.sagan.agents.Provider;
import dev.sagan.platform.Coded;
import dev.sagan.timeline.Entity;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One comment.
 *
 * @param parentId the first comment of its thread, unless it is that one
 * @param person its author, unless that is an agent or Sagan
 * @param quote the passage that it is about
 * @param quotesText whether that was in the record's text, rather than elsewhere on its page
 * @param mentions the people whom it calls, and who may read it
 * @param goesOnWith on a thread's first comment, the agent that replies go to
 * @param agentRunId the run that wrote it or, for a person's, the last that was asked to address it
 */
public record Comment(
        UUID id,
        Entity about,
        @Nullable UUID parentId,
        Kind kind,
        Author.Kind authorKind,
        @Nullable Account person,
        String body,
        @Nullable String quote,
        boolean quotesText,
        List<UUID> mentions,
        boolean asksAgent,
        @Nullable Provider goesOnWith,
        boolean edited,
        @Nullable UUID agentRunId,
        @Nullable Resolution resolution,
        Instant createdAt,
        Instant updatedAt) {
    public static final int LONGEST_BODY = 10_000;
    public static final int LONGEST_QUOTE = 600;

    public enum Kind implements Coded {
        DISCUSSION,
        /** On an experiment, a proposed follow-up. */
        TODO
    }

    public record Resolution(
            Instant at, @Nullable UUID by, @Nullable String summary) {}

    public @Nullable UUID authorUserId() {
        return person == null ? null : person.id();
    }

    public boolean byGuest() {
        return person != null && person.role() != Account.Role.OWNER;
    }

    public String authorName() {
        return person == null ? authorKind.label() : person.name();
    }

    public String firstLine() {
        return body.lines().findFirst().orElseThrow().strip();
    }

    public String afterFirstLine() {
        return body.lines().skip(1).collect(joining("\n")).strip();
    }

    /** A guest's own words stay as they are, but for a summary, which may be an agent's. */
    Comment forGuests(UnaryOperator<String> filter, Predicate<String> withheld) {
        String shownQuote = quote == null || byGuest() ? quote : withheld.test(quote) ? null : filter.apply(quote);
        Resolution summed = resolution == null || resolution.summary() == null
                ? resolution
                : new Resolution(resolution.at(), resolution.by(), filter.apply(resolution.summary()));
        return new Comment(
                id,
                about,
                parentId,
                kind,
                authorKind,
                person,
                byGuest() ? body : filter.apply(body),
                shownQuote,
                quotesText,
                mentions,
                asksAgent,
                goesOnWith,
                edited,
                agentRunId,
                summed,
                createdAt,
                updatedAt);
    }

    /** An agent's reply stays as it was written. Its proposal is the owner's to change. */
    public boolean isEditable() {
        return authorKind == Author.Kind.HUMAN || kind == Kind.TODO;
    }
}

package dev.sagan.web.discussion;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What any of a discussion's forms may send.
 *
 * @param comment the one that is replied to, edited, resolved or reopened
 * @param picked proposed follow-ups
 */
public record DiscussionForm(
        @Nullable Action action,
        @Nullable UUID comment,
        String body,
        String quote,
        @Nullable List<UUID> picked) {
    public static final DiscussionForm EMPTY = new DiscussionForm(null, null, "", "", null);

    public enum Action {
        COMMENT,
        REPLY,
        EDIT,
        RESOLVE,
        REOPEN,
        PROPOSE,
        IMPROVE,
        QUEUE,
        DONE;

        /** These are buttons of the comment box, and post what is in it first, so that no typed text is lost. */
        boolean sendsCommentBox() {
            return this == COMMENT || this == IMPROVE || this == QUEUE || this == DONE;
        }
    }

    public List<UUID> picks() {
        return requireNonNullElse(picked, List.of());
    }

    /** What the comment box held, if that is the form that was refused. */
    public DiscussionForm inCommentBox() {
        return action != null && action.sendsCommentBox() ? this : EMPTY;
    }

    public boolean is(Action other, @Nullable UUID onComment) {
        return action == other && Objects.equals(comment, onComment);
    }

    /** Where the page is scrolled to afterwards. */
    public String anchor() {
        if (comment != null) {
            return "#comment-" + comment;
        }
        return action == Action.COMMENT ? "#comment-box" : action == Action.PROPOSE ? "#follow-ups" : "";
    }
}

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
        SUM_UP,
        AGENT_SUMS_UP,
        DISMISS_AGENT,
        MAKE_TASK,
        NOTIFY,
        MUTE,
        TODO,
        REVISE,
        PROPOSE,
        IMPROVE,
        QUEUE,
        DONE;

        /** These are buttons of the comment box, and post what is in it first, so that no typed text is lost. */
        boolean sendsCommentBox() {
            return this == COMMENT || this == REVISE || this == IMPROVE || this == QUEUE || this == DONE;
        }
    }

    public List<UUID> picks() {
        return requireNonNullElse(picked, List.of());
    }

    /** What the comment box held, if that is the form that was refused. */
    public DiscussionForm inCommentBox() {
        return action != null && (action.sendsCommentBox() || action == Action.TODO) ? this : EMPTY;
    }

    public boolean is(Action other, @Nullable UUID onComment) {
        return action == other && Objects.equals(comment, onComment);
    }

    /** Whether the form that was refused is that of this thread's reply. */
    public boolean repliesTo(UUID threadId) {
        return action != Action.EDIT && threadId.equals(comment);
    }

    /** Where the page is scrolled to afterwards. */
    public String anchor() {
        if (comment != null) {
            return "#comment-" + comment;
        }
        if (action == null) {
            return "";
        }
        return switch (action) {
            case IMPROVE, QUEUE, DONE -> "";
            case PROPOSE -> "#follow-ups";
            default -> "#comment-box";
        };
    }
}

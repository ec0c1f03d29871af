package dev.sagan.discussion;

import dev.sagan.timeline.Entity;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A comment to be posted. A reply to a reply joins the same thread. */
public record NewComment(
        Entity about,
        @Nullable UUID parentId,
        Comment.Kind kind,
        String body,
        @Nullable String quote) {
    public static NewComment todo(Entity about, String body) {
        return new NewComment(about, null, Comment.Kind.TODO, body, null);
    }

    public static NewComment replyTo(Comment comment, String body) {
        return new NewComment(comment.about(), comment.id(), Comment.Kind.DISCUSSION, body, null);
    }
}

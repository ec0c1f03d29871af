package dev.sagan.conversations;

import dev.sagan.access.Caller;
import dev.sagan.access.Permissions;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.CommentThread;
import dev.sagan.discussion.Comments;
import dev.sagan.discussion.Topics;
import dev.sagan.sharing.Discretion;
import dev.sagan.sharing.GuestViews;
import dev.sagan.timeline.Entity;
import java.util.List;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Service;

/** A record and its threads as a guest may read them, which is all that an answer to a guest draws on. */
@Service
public class ReadersTexts {
    private final Topics topics;
    private final GuestViews guestViews;
    private final Discretion discretion;
    private final Permissions permissions;
    private final Comments comments;

    ReadersTexts(
            Topics topics, GuestViews guestViews, Discretion discretion, Permissions permissions, Comments comments) {
        this.topics = topics;
        this.guestViews = guestViews;
        this.discretion = discretion;
        this.permissions = permissions;
        this.comments = comments;
    }

    /** Refuses if the person may not read the record. To-dos are the owner's own list. */
    public List<CommentThread> threads(Caller reader, Entity about) {
        permissions.requireRead(reader, about);
        List<CommentThread> threads = comments.threadsOn(about);
        if (reader.isOwner()) {
            return threads;
        }
        UnaryOperator<String> filter = discretion.filter();
        return threads.stream()
                .filter(thread -> thread.first().kind() != Comment.Kind.TODO)
                .map(thread -> thread.filtered(filter))
                .toList();
    }

    /** The text that this person's quotes are looked for in. It checks no permission. */
    public String of(Caller reader, Entity entity) {
        return reader.isOwner() ? topics.of(entity).wholeText() : forGuests(entity);
    }

    public String titleFor(Caller reader, Entity entity) {
        String title = topics.of(entity).title();
        return reader.isOwner() ? title : discretion.filter().apply(title);
    }

    String forGuests(CommentThread thread) {
        return thread.filtered(discretion.filter()).transcript();
    }

    String forGuests(Entity entity) {
        String text = GuestViews.KINDS.contains(entity.kind())
                ? guestViews.of(entity).markdown()
                : discretion.filter().apply(topics.of(entity).text());
        // No page shows an HTML comment.
        return text.replaceAll("(?s)<!--.*?(?:-->|\\z)", "");
    }
}

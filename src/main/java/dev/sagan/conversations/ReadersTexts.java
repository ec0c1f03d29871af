package dev.sagan.conversations;

import dev.sagan.access.Caller;
import dev.sagan.access.Permissions;
import dev.sagan.discussion.CommentThread;
import dev.sagan.discussion.Comments;
import dev.sagan.discussion.Quotes;
import dev.sagan.discussion.Topics;
import dev.sagan.sharing.Discretion;
import dev.sagan.sharing.GuestViews;
import dev.sagan.timeline.Entity;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Service;
import org.springframework.util.function.SingletonSupplier;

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
        Predicate<String> withheld = withheldOf(about);
        return threads.stream()
                .filter(thread -> !thread.isOwnersAlone())
                .map(thread -> thread.forGuests(filter, withheld))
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
        return thread.forGuests(discretion.filter(), withheldOf(thread.first().about()))
                .transcript();
    }

    String forGuests(Entity entity) {
        return GuestViews.KINDS.contains(entity.kind()) ? guestViews.of(entity).markdown() : "";
    }

    /** Whether a passage is in a part of the record that only the owner reads, such as a plan's budget. */
    private Predicate<String> withheldOf(Entity entity) {
        SingletonSupplier<String> whole =
                SingletonSupplier.of(() -> topics.of(entity).wholeText());
        SingletonSupplier<String> shown = SingletonSupplier.of(() -> forGuests(entity));
        return passage -> Quotes.isIn(whole.obtain(), passage) && !Quotes.isIn(shown.obtain(), passage);
    }
}

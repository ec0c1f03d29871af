package dev.sagan.conversations;

import dev.sagan.access.Caller;
import dev.sagan.discussion.Topics;
import dev.sagan.sharing.Discretion;
import dev.sagan.sharing.GuestViews;
import dev.sagan.timeline.Entity;
import org.springframework.stereotype.Service;

/** A record as a guest may read it, which is all that an answer to a guest draws on. */
@Service
public class ReadersTexts {
    private final Topics topics;
    private final GuestViews guestViews;
    private final Discretion discretion;

    ReadersTexts(Topics topics, GuestViews guestViews, Discretion discretion) {
        this.topics = topics;
        this.guestViews = guestViews;
        this.discretion = discretion;
    }

    /** The text that this person's quotes are looked for in. It checks no permission. */
    public String of(Caller reader, Entity entity) {
        return reader.isOwner() ? topics.of(entity).wholeText() : forGuests(entity);
    }

    public String titleFor(Caller reader, Entity entity) {
        String title = topics.of(entity).title();
        return reader.isOwner() ? title : discretion.filter().apply(title);
    }

    String forGuests(Entity entity) {
        String text = GuestViews.KINDS.contains(entity.kind())
                ? guestViews.of(entity).markdown()
                : discretion.filter().apply(topics.of(entity).text());
        // No page shows an HTML comment.
        return text.replaceAll("(?s)<!--.*?(?:-->|\\z)", "");
    }
}

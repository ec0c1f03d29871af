package dev.sagan.discussion;

import static dev.sagan.platform.schema.Tables.COMMENT_SUBSCRIPTIONS;

import dev.sagan.access.Account;
import dev.sagan.access.Permissions;
import dev.sagan.notifications.Notice;
import dev.sagan.notifications.NotificationKind;
import dev.sagan.notifications.Notifier;
import dev.sagan.platform.schema.tables.records.CommentSubscriptionsRecord;
import dev.sagan.timeline.Entity;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** Who hears of a comment. Nobody does who may not read its record. */
@Service
public class Subscriptions {

    private final DSLContext db;
    private final Permissions permissions;
    private final Notifier notifier;

    Subscriptions(DSLContext db, Permissions permissions, Notifier notifier) {
        this.db = db;
        this.permissions = permissions;
        this.notifier = notifier;
    }

    public boolean isFollowing(Account person, Entity entity) {
        return choice(person, entity).orElse(person.role() == Account.Role.OWNER);
    }

    public void setFollowing(UUID userId, Entity entity, boolean following) {
        db.insertInto(COMMENT_SUBSCRIPTIONS)
                .set(new CommentSubscriptionsRecord()
                        .setUserId(userId)
                        .setEntityId(entity.id())
                        .setFollowing(following))
                .onConflict(COMMENT_SUBSCRIPTIONS.ENTITY_ID, COMMENT_SUBSCRIPTIONS.USER_ID)
                .doUpdate()
                .set(COMMENT_SUBSCRIPTIONS.FOLLOWING, following)
                .execute();
    }

    List<UUID> mentionedIn(String body, Entity entity) {
        return Mentions.in(body).among(permissions.readers(entity));
    }

    /** A guest calls only those whom they know of, and by name. */
    List<UUID> mentionedByGuest(String body, Entity entity, Set<UUID> authors) {
        return Mentions.in(body)
                .withoutAddresses()
                .among(permissions.readers(entity).stream()
                        .filter(reader -> reader.role() == Account.Role.OWNER || authors.contains(reader.id()))
                        .toList());
    }

    /** Nobody is told twice, so only those whom it newly mentions are. */
    void tellOfEdit(Comment comment, CommentThread thread, Topic topic) {
        notifier.rewordComment(comment.id(), comment.body());
        readersOf(thread).stream()
                .filter(reader -> comment.mentions().contains(reader.id()))
                .forEach(reader -> tellOfMention(comment, topic, reader));
    }

    void tell(Comment comment, CommentThread thread, Topic topic) {
        boolean answers = comment.authorKind() != Author.Kind.HUMAN
                && thread.comments().stream().anyMatch(Comment::asksAgent);
        for (Account reader : readersOf(thread)) {
            boolean involved = thread.involves(reader.id());
            if (comment.mentions().contains(reader.id())) {
                tellOfMention(comment, topic, reader);
            } else if (answers && involved) {
                send(NotificationKind.CLAUDE_FINISHED, " replied on ", comment, topic, reader);
            } else if (choice(reader, topic.entity()).orElse(involved || reader.role() == Account.Role.OWNER)
                    // What the workflow's agents write reaches the owner through the inbox.
                    && (comment.authorKind() == Author.Kind.HUMAN || reader.role() != Account.Role.OWNER)) {
                send(NotificationKind.COMMENT, " commented on ", comment, topic, reader);
            }
        }
    }

    private List<Account> readersOf(CommentThread thread) {
        return permissions.readers(thread.first().about()).stream()
                .filter(reader -> reader.role() == Account.Role.OWNER || !thread.isOwnersAlone())
                .toList();
    }

    private void tellOfMention(Comment comment, Topic topic, Account reader) {
        send(NotificationKind.MENTION, " mentioned you on ", comment, topic, reader);
    }

    private void send(NotificationKind kind, String did, Comment comment, Topic topic, Account reader) {
        // A guest reads an agent's words only on the page, which keeps the owner's folders out of them.
        String text = comment.person() != null || reader.role() == Account.Role.OWNER ? comment.body() : null;
        notifier.send(
                Notice.of(
                                kind,
                                comment.authorName() + did + topic.title(),
                                text,
                                Topic.commentsHref(topic.entity()) + "#comment-" + comment.id())
                        .about(topic.entity())
                        .by(comment.authorUserId())
                        .ofComment(comment.id())
                        .once("comment/" + comment.id()),
                List.of(reader.id()));
    }

    private Optional<Boolean> choice(Account person, Entity entity) {
        return db.fetchOptional(
                        COMMENT_SUBSCRIPTIONS,
                        COMMENT_SUBSCRIPTIONS.ENTITY_ID.eq(entity.id()),
                        COMMENT_SUBSCRIPTIONS.USER_ID.eq(person.id()))
                .map(CommentSubscriptionsRecord::getFollowing);
    }
}

package dev.sagan.notifications;

import static dev.sagan.platform.schema.Tables.NOTIFICATIONS;

import dev.sagan.access.Invitation;
import dev.sagan.platform.Redactor;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Entity;
import java.time.Instant;
import java.util.Collection;
import java.util.UUID;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** Queues what people are to be told, in the caller's transaction. Nothing leaves unless that commits. */
@Service
public class Notifier {
    private static final int LONGEST_TITLE = 200;
    private static final int LONGEST_BODY = 2000;

    private final DSLContext db;
    private final Transactions transactions;
    private final Secrets secrets;
    private final Audience audience;
    private final Dispatcher dispatcher;
    private final Changes changes;

    Notifier(
            DSLContext db,
            Transactions transactions,
            Secrets secrets,
            Audience audience,
            Dispatcher dispatcher,
            Changes changes) {
        this.db = db;
        this.transactions = transactions;
        this.secrets = secrets;
        this.audience = audience;
        this.dispatcher = dispatcher;
        this.changes = changes;
    }

    public void send(Notice notice, Collection<UUID> userIds) {
        // In one order, so that two senders never wait for each other's rows.
        transactions.run(() -> userIds.stream()
                .distinct()
                .sorted()
                .filter(user -> !user.equals(notice.actorUserId()) && audience.mayBeTold(user, notice.about()))
                .forEach(user -> store(notice, user)));
    }

    /** It leaves only while the invitation is open. False if no mail server is set up: the caller must then hand the link over. */
    public boolean mail(Invitation invitation, String subject, String text) {
        return transactions.call(() -> dispatcher.post(invitation.id(), new Letter(invitation.email(), subject, text)));
    }

    /** After an edit, so that what its author took out stays in nobody's list, and in no message that has yet to leave. */
    public void rewordComment(UUID commentId, String body) {
        db.update(NOTIFICATIONS)
                .set(NOTIFICATIONS.BODY, storable(body, secrets.redactor()))
                .where(NOTIFICATIONS.COMMENT_ID.eq(commentId), NOTIFICATIONS.BODY.isNotNull())
                .execute();
    }

    private static String storable(String body, Redactor redactor) {
        return Texts.cut(Texts.storable(redactor.redact(body)), LONGEST_BODY);
    }

    private void store(Notice notice, UUID user) {
        Redactor redactor = secrets.redactor();
        Entity about = notice.about();
        String body = Texts.blankToNull(notice.body());
        UUID id = UUID.randomUUID();
        int added = db.insertInto(NOTIFICATIONS)
                .set(db.newRecord(NOTIFICATIONS)
                        .setId(id)
                        .setUserId(user)
                        .setActorUserId(notice.actorUserId())
                        .setKind(notice.kind().code())
                        .setTitle(Texts.cut(Message.oneLine(redactor.redact(notice.title())), LONGEST_TITLE))
                        .setBody(body == null ? null : storable(body, redactor))
                        .setHref(notice.href())
                        .setEntityKind(about == null ? null : about.kind().code())
                        .setEntityId(about == null ? null : about.id())
                        .setCommentId(notice.commentId())
                        .setAgentRunId(notice.agentRunId())
                        .setOnceKey(notice.onceKey())
                        .setCreatedAt(Instant.now()))
                .onConflictDoNothing()
                .execute();
        if (added == 1) {
            dispatcher.dispatch(id, notice.kind(), user);
            changes.announce(user);
        }
    }
}

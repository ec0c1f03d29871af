package dev.sagan.notifications;

import static dev.sagan.platform.schema.Tables.NOTIFICATIONS;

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
    private final Links links;
    private final Changes changes;

    Notifier(
            DSLContext db,
            Transactions transactions,
            Secrets secrets,
            Audience audience,
            Dispatcher dispatcher,
            Links links,
            Changes changes) {
        this.db = db;
        this.transactions = transactions;
        this.secrets = secrets;
        this.audience = audience;
        this.dispatcher = dispatcher;
        this.links = links;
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

    /** False if no mail server is set up: the caller must then hand the text over in another way. */
    public boolean mail(Letter letter) {
        return transactions.call(() -> dispatcher.post(letter));
    }

    /** The full address of a page, for a letter. */
    public String link(String path) {
        return links.to(path);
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
                        .setBody(body == null ? null : Texts.cut(Texts.storable(redactor.redact(body)), LONGEST_BODY))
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

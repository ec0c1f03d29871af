package dev.sagan.notifications;

import static dev.sagan.platform.schema.Tables.NOTIFICATIONS;

import dev.sagan.timeline.Entity;
import java.time.Instant;
import java.util.Collection;
import java.util.UUID;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** Queues what people are to be told, in the caller's transaction. Nothing leaves unless that commits. */
@Service
public class Notifier {
    private final DSLContext db;

    Notifier(DSLContext db) {
        this.db = db;
    }

    public void send(Notice notice, Collection<UUID> userIds) {
        Entity about = notice.about();
        userIds.stream()
                .distinct()
                .filter(user -> !user.equals(notice.actorUserId()))
                .forEach(user -> db.insertInto(NOTIFICATIONS)
                        .set(db.newRecord(NOTIFICATIONS)
                                .setId(UUID.randomUUID())
                                .setUserId(user)
                                .setActorUserId(notice.actorUserId())
                                .setKind(notice.kind().code())
                                .setTitle(notice.title())
                                .setBody(notice.body())
                                .setHref(notice.href())
                                .setEntityKind(
                                        about == null ? null : about.kind().code())
                                .setEntityId(about == null ? null : about.id())
                                .setCommentId(notice.commentId())
                                .setAgentRunId(notice.agentRunId())
                                .setOnceKey(notice.onceKey())
                                .setCreatedAt(Instant.now()))
                        .onConflictDoNothing()
                        .execute());
    }

    /** False if no mail server is set up: the caller must then hand the text over in another way. */
    public boolean mail(Letter letter) {
        return false;
    }
}

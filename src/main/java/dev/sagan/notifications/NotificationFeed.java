package dev.sagan.notifications;

import static dev.sagan.platform.schema.Tables.NOTIFICATIONS;
import static dev.sagan.platform.schema.Tables.OUTBOX;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.schema.tables.records.NotificationsRecord;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.impl.DSL;
import org.springframework.stereotype.Service;

/** A person's notifications in the app. One about a record that they may no longer read is left out. */
@Service
public class NotificationFeed {
    private final DSLContext db;
    private final Audience audience;
    private final Changes changes;

    NotificationFeed(DSLContext db, Audience audience, Changes changes) {
        this.db = db;
        this.audience = audience;
        this.changes = changes;
    }

    /** Newest first. */
    public List<Notification> list(UUID userId, boolean unreadOnly, int limit, int offset) {
        return read(userId, unreadOnly ? NOTIFICATIONS.READ_AT.isNull() : DSL.noCondition(), limit, offset);
    }

    /** Leaves out what the inbox counts. */
    public int unreadCount(UUID userId) {
        return db.fetchCount(
                NOTIFICATIONS,
                NOTIFICATIONS.USER_ID.eq(userId),
                NOTIFICATIONS.READ_AT.isNull(),
                NOTIFICATIONS.KIND.ne(NotificationKind.INBOX.code()),
                audience.stillReadableBy(userId));
    }

    public Notification markRead(UUID userId, UUID id) {
        markRead(userId, NOTIFICATIONS.ID.eq(id));
        return read(userId, NOTIFICATIONS.ID.eq(id), 1, 0).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("You have no such notification."));
    }

    public void markAllRead(UUID userId) {
        markRead(userId, DSL.noCondition());
    }

    private void markRead(UUID userId, Condition which) {
        db.update(NOTIFICATIONS)
                .set(NOTIFICATIONS.READ_AT, Instant.now())
                .where(NOTIFICATIONS.USER_ID.eq(userId), NOTIFICATIONS.READ_AT.isNull(), which)
                .execute();
        changes.announce(userId);
    }

    private List<Notification> read(UUID userId, Condition which, int limit, int offset) {
        return db.select()
                .from(NOTIFICATIONS)
                .join(OUTBOX)
                .on(OUTBOX.NOTIFICATION_ID.eq(NOTIFICATIONS.ID), OUTBOX.CHANNEL.eq(Medium.EMAIL.code()))
                .where(NOTIFICATIONS.USER_ID.eq(userId), which, audience.stillReadableBy(userId))
                .orderBy(NOTIFICATIONS.CREATED_AT.desc(), NOTIFICATIONS.ID)
                .limit(limit)
                .offset(offset)
                .fetch(NotificationFeed::read);
    }

    private static Notification read(Record both) {
        NotificationsRecord row = both.into(NOTIFICATIONS);
        SendState mail = Coded.parse(SendState.class, both.get(OUTBOX.STATE));
        return new Notification(
                row.getId(),
                row.getUserId(),
                row.getActorUserId(),
                Coded.parse(NotificationKind.class, row.getKind()),
                row.getTitle(),
                row.getBody(),
                row.getHref(),
                row.getEntityKind() == null ? null : Coded.parse(EntityKind.class, row.getEntityKind()),
                row.getEntityId(),
                row.getCommentId(),
                row.getAgentRunId(),
                mail,
                mail == SendState.SENT ? both.get(OUTBOX.TRIED_AT) : null,
                row.getCreatedAt(),
                row.getReadAt(),
                row.getSettledAt());
    }
}

package dev.sagan.notifications;

import static dev.sagan.platform.schema.Tables.NOTIFICATIONS;

import dev.sagan.access.Invitations;
import dev.sagan.platform.schema.tables.records.NotificationsRecord;
import dev.sagan.platform.schema.tables.records.OutboxRecord;
import dev.sagan.platform.tasks.Next;
import dev.sagan.platform.tasks.TaskHandler;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jooq.DSLContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Empties the outbox, one place at a time. A crash between sending and recording sends that message again. */
@Component
class OutboxSender implements TaskHandler<SendOutbox> {
    private static final Logger LOG = LoggerFactory.getLogger(OutboxSender.class);

    private final DSLContext db;
    private final Outbox outbox;
    private final Couriers couriers;
    private final Audience audience;
    private final Invitations invitations;
    private final InboxWatcher inbox;

    OutboxSender(
            DSLContext db,
            Outbox outbox,
            Couriers couriers,
            Audience audience,
            Invitations invitations,
            InboxWatcher inbox) {
        this.db = db;
        this.outbox = outbox;
        this.couriers = couriers;
        this.audience = audience;
        this.invitations = invitations;
        this.inbox = inbox;
    }

    @Override
    public Class<SendOutbox> type() {
        return SendOutbox.class;
    }

    @Override
    public Next run(SendOutbox lane) {
        List<OutboxRecord> waiting = outbox.waiting(lane);
        if (waiting.isEmpty()) {
            return Next.DONE;
        }
        Duration early = Duration.between(Instant.now(), Pace.due(lane.medium(), waiting, outbox.lastSent(lane)));
        if (early.isPositive()) {
            return new Next.AgainAfter(early);
        }
        if (waiting.getFirst().getNotificationId() == null) {
            sendLetter(waiting.getFirst());
        } else {
            sendNotifications(lane, waiting);
        }
        return new Next.AgainAfter(Duration.ZERO);
    }

    private void sendLetter(OutboxRecord row) {
        if (!invitations.isOpen(row.getTarget())) {
            outbox.recordTry(List.of(row), SendState.WITHDRAWN, null);
            return;
        }
        try {
            couriers.deliver(
                    row.getId(),
                    outbox.letter(row)
                            .orElseThrow(() -> Undelivered.forGood(
                                    "The letter was stored under another SAGAN_SECRET_KEY. Send it again.")));
            outbox.recordTry(List.of(row), SendState.SENT, null);
        } catch (Undelivered e) {
            recordFailure(List.of(row), e);
        }
    }

    private void sendNotifications(SendOutbox lane, List<OutboxRecord> waiting) {
        try {
            inbox.catchUp();
        } catch (RuntimeException e) {
            LOG.warn("The inbox cannot be read, so what has been settled may be sent", e);
        }
        Map<UUID, NotificationsRecord> standing = db.selectFrom(NOTIFICATIONS)
                .where(
                        NOTIFICATIONS.ID.in(waiting.stream()
                                .map(OutboxRecord::getNotificationId)
                                .toList()),
                        NOTIFICATIONS.SETTLED_AT.isNull())
                .fetchMap(NOTIFICATIONS.ID);
        List<OutboxRecord> due = new ArrayList<>();
        List<Message.Item> items = new ArrayList<>();
        for (OutboxRecord row : waiting) {
            NotificationsRecord news = standing.get(row.getNotificationId());
            if (news != null && audience.mayBeTold(news)) {
                due.add(row);
                items.add(new Message.Item(news.getTitle(), news.getBody(), news.getHref()));
            } else {
                outbox.recordTry(List.of(row), SendState.WITHDRAWN, null);
            }
        }
        if (due.isEmpty()) {
            return;
        }
        try {
            couriers.deliver(lane, new Message(due.getLast().getId(), items));
            outbox.recordTry(due, SendState.SENT, null);
        } catch (Undelivered e) {
            recordFailure(due, e);
        }
    }

    private void recordFailure(List<OutboxRecord> rows, Undelivered failure) {
        rows.stream()
                .collect(Collectors.partitioningBy(
                        row -> failure.isWorthRetrying() && !Pace.isLastTry(row, Instant.now())))
                .forEach((again, some) ->
                        outbox.recordTry(some, again ? SendState.PENDING : SendState.FAILED, failure.getMessage()));
    }

    @Override
    public void giveUp(SendOutbox lane, Throwable cause) {
        outbox.recordTry(
                outbox.waiting(lane),
                SendState.FAILED,
                "Sagan could not send this (" + cause.getClass().getSimpleName()
                        + "). The server's log has the cause.");
    }
}

package dev.sagan.notifications;

import static dev.sagan.platform.schema.Tables.NOTIFICATIONS;
import static dev.sagan.platform.schema.Tables.OUTBOX;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.schema.tables.records.OutboxRecord;
import dev.sagan.platform.tasks.Tasks;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/** What is to leave the app, and the record of what did. */
@Service
public class Outbox {
    /** A line of the record. {@code title} is null for a letter, whose text is not kept. */
    public record Entry(
            UUID id,
            Medium channel,
            String recipient,
            @Nullable String title,
            SendState state,
            int attempts,
            @Nullable String error,
            Instant createdAt,
            @Nullable Instant triedAt) {}

    private static final Condition WAITING = OUTBOX.STATE.eq(SendState.PENDING.code());
    private static final Duration KEPT = Duration.ofDays(180);

    private final DSLContext db;
    private final Tasks tasks;
    private final Secrets secrets;

    Outbox(DSLContext db, Tasks tasks, Secrets secrets) {
        this.db = db;
        this.tasks = tasks;
        this.secrets = secrets;
    }

    /** Newest first; only what was meant to leave. */
    public List<Entry> recent(int limit, int offset) {
        return entries(
                OUTBOX.STATE.in(
                        SendState.PENDING.code(),
                        SendState.SENT.code(),
                        SendState.FAILED.code(),
                        SendState.WITHDRAWN.code()),
                limit,
                offset);
    }

    /** The newest failure on the medium that is still being retried, or was given up since the given time with no success after it. */
    public Optional<Entry> trouble(Medium medium, Instant since) {
        var later = OUTBOX.as("later");
        Condition failed = OUTBOX.STATE
                .eq(SendState.FAILED.code())
                .and(OUTBOX.TRIED_AT.gt(since))
                .andNotExists(DSL.selectOne()
                        .from(later)
                        .where(
                                later.CHANNEL.eq(OUTBOX.CHANNEL),
                                later.TARGET.eq(OUTBOX.TARGET),
                                later.STATE.eq(SendState.SENT.code()),
                                later.TRIED_AT.gt(OUTBOX.TRIED_AT)));
        return entries(
                        OUTBOX.CHANNEL
                                .eq(medium.code())
                                .and(WAITING.and(OUTBOX.ERROR.isNotNull()).or(failed)),
                        1,
                        0)
                .stream()
                .findFirst();
    }

    public int count(Medium medium, SendState state, Instant since) {
        return db.fetchCount(
                OUTBOX, OUTBOX.CHANNEL.eq(medium.code()), OUTBOX.STATE.eq(state.code()), OUTBOX.CREATED_AT.ge(since));
    }

    /** Ends the back-off of all that waits, as after the set-up has been mended. */
    public void retryNow(Medium medium) {
        db.update(OUTBOX)
                .setNull(OUTBOX.TRIED_AT)
                .where(WAITING, OUTBOX.CHANNEL.eq(medium.code()))
                .returning(OUTBOX.TARGET)
                .fetch()
                .intoSet(OUTBOX.TARGET)
                .forEach(target -> tasks.enqueue(new SendOutbox(medium, target)));
    }

    void add(UUID notificationId, SendOutbox lane, String recipient, SendState state) {
        db.executeInsert(row(UUID.randomUUID(), lane, recipient, state).setNotificationId(notificationId));
        if (state == SendState.PENDING) {
            tasks.enqueue(lane);
        }
    }

    void add(UUID invitationId, Letter letter) {
        UUID id = UUID.randomUUID();
        SendOutbox lane = new SendOutbox(Medium.EMAIL, invitationId);
        db.executeInsert(row(id, lane, letter.address(), SendState.PENDING)
                .setSealedLetter(secrets.seal(id.toString(), Json.MAPPER.writeValueAsString(letter))));
        tasks.enqueue(lane);
    }

    Optional<Letter> letter(OutboxRecord row) {
        return Optional.ofNullable(row.getSealedLetter())
                .flatMap(bytes -> secrets.open(row.getId().toString(), bytes))
                .map(json -> Json.MAPPER.readValue(json, Letter.class));
    }

    /** Oldest first. */
    List<OutboxRecord> waiting(SendOutbox lane) {
        return db.selectFrom(OUTBOX)
                .where(in(lane), WAITING)
                .orderBy(OUTBOX.CREATED_AT)
                .fetch();
    }

    @Nullable
    Instant lastSent(SendOutbox lane) {
        return db.select(DSL.max(OUTBOX.TRIED_AT))
                .from(OUTBOX)
                .where(in(lane), OUTBOX.STATE.eq(SendState.SENT.code()))
                .fetchSingle()
                .value1();
    }

    void recordTry(List<OutboxRecord> rows, SendState state, @Nullable String error) {
        var update = db.update(OUTBOX)
                .set(OUTBOX.STATE, state.code())
                .set(OUTBOX.ERROR, error)
                .set(OUTBOX.ATTEMPTS, OUTBOX.ATTEMPTS.plus(state == SendState.WITHDRAWN ? 0 : 1))
                .set(OUTBOX.TRIED_AT, Instant.now());
        (state == SendState.PENDING ? update : update.setNull(OUTBOX.SEALED_LETTER))
                .where(OUTBOX.ID.in(rows.stream().map(OutboxRecord::getId).toList()))
                .execute();
    }

    /** What still stands in the inbox is kept, or the owner would be told of it again. */
    @EventListener(ApplicationReadyEvent.class)
    void forgetOld() {
        Instant before = Instant.now().minus(KEPT);
        db.deleteFrom(NOTIFICATIONS)
                .where(
                        NOTIFICATIONS.CREATED_AT.lt(before),
                        NOTIFICATIONS.KIND.ne(NotificationKind.INBOX.code()).or(NOTIFICATIONS.SETTLED_AT.isNotNull()))
                .execute();
        db.deleteFrom(OUTBOX)
                .where(OUTBOX.CREATED_AT.lt(before), OUTBOX.NOTIFICATION_ID.isNull())
                .execute();
    }

    private OutboxRecord row(UUID id, SendOutbox lane, String recipient, SendState state) {
        return db.newRecord(OUTBOX)
                .setId(id)
                .setChannel(lane.medium().code())
                .setTarget(lane.target())
                .setRecipient(recipient)
                .setState(state.code())
                .setCreatedAt(Instant.now());
    }

    private static Condition in(SendOutbox lane) {
        return OUTBOX.CHANNEL.eq(lane.medium().code()).and(OUTBOX.TARGET.eq(lane.target()));
    }

    private List<Entry> entries(Condition which, int limit, int offset) {
        return db.select(OUTBOX, NOTIFICATIONS.TITLE)
                .from(OUTBOX)
                .leftJoin(NOTIFICATIONS)
                .on(NOTIFICATIONS.ID.eq(OUTBOX.NOTIFICATION_ID))
                .where(which)
                .orderBy(OUTBOX.CREATED_AT.desc(), OUTBOX.ID)
                .limit(limit)
                .offset(offset)
                .fetch(both -> {
                    OutboxRecord row = both.value1();
                    return new Entry(
                            row.getId(),
                            Coded.parse(Medium.class, row.getChannel()),
                            row.getRecipient(),
                            both.value2(),
                            Coded.parse(SendState.class, row.getState()),
                            row.getAttempts(),
                            row.getError(),
                            row.getCreatedAt(),
                            row.getTriedAt());
                });
    }
}

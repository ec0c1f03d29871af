package dev.sagan.access;

import static dev.sagan.platform.schema.Tables.SESSIONS;
import static dev.sagan.platform.schema.Tables.USERS;

import dev.sagan.platform.Coded;
import dev.sagan.platform.RandomTokens;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Sha256;
import dev.sagan.platform.schema.tables.records.SessionsRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Sessions are rows, so they outlive a restart. */
@Service
public class Sessions {
    static final Duration LIFETIME = Duration.ofDays(365);

    private static final Duration LAST_USE_PRECISION = Duration.ofMinutes(1);
    private static final int LONGEST_USER_AGENT = 300;

    /** A session that has not ended. {@code current} is the one that asked. */
    public record Open(
            UUID id,
            @Nullable String userAgent,
            Instant createdAt,
            @Nullable Instant lastUsedAt,
            boolean current) {}

    private final DSLContext db;
    private final Revocations revocations;

    Sessions(DSLContext db, Revocations revocations) {
        this.db = db;
        this.revocations = revocations;
    }

    /** The caller's own, newest first. */
    public List<Open> list(Caller caller) {
        return db.selectFrom(SESSIONS)
                .where(SESSIONS.USER_ID.eq(caller.userId()), SESSIONS.EXPIRES_AT.gt(Instant.now()))
                .orderBy(SESSIONS.CREATED_AT.desc())
                .fetch(row -> new Open(
                        row.getId(),
                        row.getUserAgent(),
                        row.getCreatedAt(),
                        row.getLastUsedAt(),
                        row.getId().equals(caller.credentialId())));
    }

    /** Logs out. It does nothing to a caller who showed an API token. */
    public void end(Caller caller) {
        delete(caller.userId(), SESSIONS.ID.eq(caller.credentialId()));
    }

    /** Ends one of the caller's own sessions. */
    public void revoke(Caller caller, UUID sessionId) {
        if (caller.isOwner()) {
            caller.requireApproveScope();
        }
        if (delete(caller.userId(), SESSIONS.ID.eq(sessionId)) == 0) {
            throw Refusal.notFound("You have no session " + sessionId + ". It may have ended already.");
        }
    }

    Session begin(UUID userId) {
        Instant now = Instant.now();
        db.deleteFrom(SESSIONS).where(SESSIONS.EXPIRES_AT.lt(now)).execute();
        String token = RandomTokens.next();
        db.executeInsert(new SessionsRecord()
                .setId(UUID.randomUUID())
                .setUserId(userId)
                .setTokenHash(Sha256.of(token))
                .setExpiresAt(now.plus(LIFETIME)));
        return new Session(userId, token);
    }

    void endAllBut(Caller caller) {
        delete(caller.userId(), SESSIONS.ID.ne(caller.credentialId()));
    }

    void endAllOf(UUID userId) {
        delete(userId, DSL.noCondition());
    }

    Optional<Caller> authenticate(String token, @Nullable String userAgent) {
        return db.select(SESSIONS, USERS.ROLE)
                .from(SESSIONS)
                .join(USERS)
                .on(USERS.ID.eq(SESSIONS.USER_ID))
                .where(
                        SESSIONS.TOKEN_HASH.eq(Sha256.of(token)),
                        SESSIONS.EXPIRES_AT.gt(Instant.now()),
                        USERS.REMOVED_AT.isNull())
                .fetchOptional()
                .map(row -> {
                    SessionsRecord session = row.value1();
                    noteUse(session, userAgent);
                    Account.Role role = Coded.parse(Account.Role.class, row.value2());
                    return new Caller(session.getUserId(), session.getId(), role, role == Account.Role.OWNER);
                });
    }

    private void noteUse(SessionsRecord session, @Nullable String userAgent) {
        Instant now = Instant.now();
        if (session.getLastUsedAt() == null || session.getLastUsedAt().isBefore(now.minus(LAST_USE_PRECISION))) {
            db.update(SESSIONS)
                    .set(SESSIONS.LAST_USED_AT, now)
                    .set(SESSIONS.USER_AGENT, DSL.left(DSL.val(userAgent, String.class), LONGEST_USER_AGENT))
                    .where(SESSIONS.ID.eq(session.getId()))
                    .execute();
        }
    }

    private int delete(UUID userId, Condition which) {
        int ended = db.deleteFrom(SESSIONS)
                .where(SESSIONS.USER_ID.eq(userId), which)
                .execute();
        revocations.announce(userId);
        return ended;
    }
}

package dev.sagan.access;

import static dev.sagan.platform.schema.Tables.SESSIONS;

import dev.sagan.platform.RandomTokens;
import dev.sagan.platform.Sha256;
import dev.sagan.platform.schema.tables.records.SessionsRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** Sessions are rows, so they outlive a restart. */
@Service
public class Sessions {
    static final Duration LIFETIME = Duration.ofDays(365);

    private final DSLContext db;

    Sessions(DSLContext db) {
        this.db = db;
    }

    /** Logs out. It does nothing to a caller who showed an API token. */
    public void end(Caller caller) {
        db.deleteFrom(SESSIONS).where(SESSIONS.ID.eq(caller.credentialId())).execute();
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
        db.deleteFrom(SESSIONS)
                .where(SESSIONS.USER_ID.eq(caller.userId()), SESSIONS.ID.ne(caller.credentialId()))
                .execute();
    }

    Optional<Caller> authenticate(String token) {
        return db.fetchOptional(
                        SESSIONS, SESSIONS.TOKEN_HASH.eq(Sha256.of(token)), SESSIONS.EXPIRES_AT.gt(Instant.now()))
                .map(row -> new Caller(row.getUserId(), row.getId(), true));
    }
}

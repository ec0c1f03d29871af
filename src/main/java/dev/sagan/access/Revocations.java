package dev.sagan.access;

import static dev.sagan.platform.schema.Tables.API_TOKENS;
import static dev.sagan.platform.schema.Tables.SESSIONS;

import dev.sagan.platform.database.Changes;
import java.time.Instant;
import java.util.UUID;
import org.jooq.DSLContext;
import org.springframework.stereotype.Component;

/** A credential is checked when a request begins. This lets one that stays open, such as an event stream, end with it. */
@Component
public class Revocations {
    private final DSLContext db;
    private final Changes changes;

    Revocations(DSLContext db, Changes changes) {
        this.db = db;
        this.changes = changes;
    }

    /** Calls {@code wake} whenever {@link #stillHolds} may have become false. */
    public Changes.Subscription watch(Caller caller, Runnable wake) {
        return changes.subscribe(caller.userId()::equals, wake);
    }

    public boolean stillHolds(Caller caller) {
        UUID id = caller.credentialId();
        Instant now = Instant.now();
        return db.fetchExists(SESSIONS, SESSIONS.ID.eq(id), SESSIONS.EXPIRES_AT.gt(now))
                || db.fetchExists(
                        API_TOKENS,
                        API_TOKENS.ID.eq(id),
                        API_TOKENS.EXPIRES_AT.isNull().or(API_TOKENS.EXPIRES_AT.gt(now)));
    }

    void announce(UUID userId) {
        changes.announce(userId);
    }
}

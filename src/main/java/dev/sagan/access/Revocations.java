package dev.sagan.access;

import static dev.sagan.platform.schema.Tables.API_TOKENS;
import static dev.sagan.platform.schema.Tables.SESSIONS;

import dev.sagan.platform.database.Changes;
import java.time.Instant;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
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
        return db.fetchValue(DSL.field(holds(DSL.val(caller.credentialId()))));
    }

    /** For a query of what lasts only as long as a session or an API token does. */
    public static Condition holds(Field<UUID> credentialId) {
        Instant now = Instant.now();
        return DSL.exists(
                        DSL.selectOne().from(SESSIONS).where(SESSIONS.ID.eq(credentialId), SESSIONS.EXPIRES_AT.gt(now)))
                .orExists(DSL.selectOne()
                        .from(API_TOKENS)
                        .where(
                                API_TOKENS.ID.eq(credentialId),
                                API_TOKENS.EXPIRES_AT.isNull().or(API_TOKENS.EXPIRES_AT.gt(now))));
    }

    void announce(UUID userId) {
        changes.announce(userId);
    }
}

package dev.sagan.access;

import static dev.sagan.platform.schema.Tables.FAILED_LOGINS;

import dev.sagan.platform.Sha256;
import dev.sagan.platform.schema.tables.records.FailedLoginsRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jooq.DSLContext;
import org.springframework.stereotype.Component;

/**
 * Limits password guesses by the address tried, known or not, wherever they come from. A stranger can thus keep the
 * password from working, but cannot shut the owner out: sign-in links are not limited.
 */
@Component
class LoginThrottle {
    private static final int ALLOWED_FAILURES = 5;
    private static final Duration WINDOW = Duration.ofMinutes(5);

    private final DSLContext db;

    LoginThrottle(DSLContext db) {
        this.db = db;
    }

    Optional<Duration> remainingWait(String address) {
        Instant now = Instant.now();
        db.deleteFrom(FAILED_LOGINS)
                .where(FAILED_LOGINS.FAILED_AT.lt(now.minus(WINDOW)))
                .execute();
        return db.select(FAILED_LOGINS.FAILED_AT)
                .from(FAILED_LOGINS)
                .where(FAILED_LOGINS.EMAIL_HASH.eq(Sha256.of(address)))
                .orderBy(FAILED_LOGINS.FAILED_AT.desc())
                .limit(1)
                .offset(ALLOWED_FAILURES - 1)
                .fetchOptional(FAILED_LOGINS.FAILED_AT)
                .map(oldestThatCounts -> Duration.between(now, oldestThatCounts.plus(WINDOW)));
    }

    void recordFailure(String address) {
        db.executeInsert(
                new FailedLoginsRecord().setEmailHash(Sha256.of(address)).setFailedAt(Instant.now()));
    }

    void forget(String address) {
        db.deleteFrom(FAILED_LOGINS)
                .where(FAILED_LOGINS.EMAIL_HASH.eq(Sha256.of(address)))
                .execute();
    }
}

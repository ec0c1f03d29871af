package dev.sagan.access;

import static dev.sagan.platform.schema.Tables.USERS;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.UsersRecord;
import java.time.Instant;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import org.jooq.DSLContext;
import org.springframework.security.crypto.argon2.Argon2PasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Service;

/** The owner's account. There is no sign-up, and no password until the owner sets one. */
@Service
public class Accounts {
    public static final int SHORTEST_PASSWORD = 8;
    public static final int LONGEST_PASSWORD = 256;

    private static final Pattern EMAIL = Pattern.compile("[^@\\s\\p{Cntrl}]{1,64}@[^@\\s\\p{Cntrl}]{1,255}");

    // Argon2id with a 16-byte salt, a 32-byte hash, one lane, 19 MiB and two passes.
    private final PasswordEncoder passwords = new Argon2PasswordEncoder(16, 32, 1, 19 * 1024, 2);

    // One log-in at a time: guesses sent together cannot outrun the throttle, or fill the memory.
    private final Lock loggingIn = new ReentrantLock(true);

    private final DSLContext db;
    private final Transactions transactions;
    private final Sessions sessions;
    private final LoginThrottle throttle;

    Accounts(DSLContext db, Transactions transactions, Sessions sessions, LoginThrottle throttle) {
        this.db = db;
        this.transactions = transactions;
        this.sessions = sessions;
        this.throttle = throttle;
    }

    public Account owner() {
        return read(db.fetchSingle(USERS, USERS.ROLE.eq(Account.Role.OWNER.code())));
    }

    public Account get(UUID userId) {
        return read(db.fetchSingle(USERS, USERS.ID.eq(userId)));
    }

    /** Also ends every session but the caller's, as a new password is how one shuts somebody out. */
    public void setLogin(Caller caller, String email, String password) {
        caller.requireApproveScope();
        if (!EMAIL.matcher(email.strip()).matches()) {
            throw Refusal.invalid("That is not an email address. Write it as name@example.org.");
        }
        if (password.length() < SHORTEST_PASSWORD || password.length() > LONGEST_PASSWORD) {
            throw Refusal.invalid("A password needs " + SHORTEST_PASSWORD + " to " + LONGEST_PASSWORD + " characters.");
        }
        String hash = passwords.encode(password);
        transactions.run(() -> {
            db.update(USERS)
                    .set(USERS.EMAIL, email.strip())
                    .set(USERS.PASSWORD_HASH, hash)
                    .set(USERS.UPDATED_AT, Instant.now())
                    .where(USERS.ID.eq(caller.userId()))
                    .execute();
            sessions.endAllBut(caller);
            throttle.forget(normalised(email));
        });
    }

    public LoginOutcome logIn(String email, String password) {
        String address = normalised(email);
        loggingIn.lock();
        try {
            return throttle.remainingWait(address)
                    .<LoginOutcome>map(LoginOutcome.Throttled::new)
                    .orElseGet(() -> checkPassword(address, password));
        } finally {
            loggingIn.unlock();
        }
    }

    private LoginOutcome checkPassword(String address, String password) {
        UsersRecord user = db.fetchOne(USERS, USERS.EMAIL.equalIgnoreCase(address));
        if (user == null) {
            // Take as long as for a known address.
            passwords.encode(password);
        } else if (passwords.matches(password, user.getPasswordHash())) {
            throttle.forget(address);
            return new LoginOutcome.Accepted(sessions.begin(user.getId()));
        }
        throttle.recordFailure(address);
        return new LoginOutcome.Rejected();
    }

    private static String normalised(String email) {
        return Texts.storable(email).strip().toLowerCase(Locale.ROOT);
    }

    private static Account read(UsersRecord row) {
        return new Account(
                row.getId(),
                row.getEmail(),
                row.getDisplayName(),
                Coded.parse(Account.Role.class, row.getRole()),
                row.getPasswordHash() != null);
    }
}

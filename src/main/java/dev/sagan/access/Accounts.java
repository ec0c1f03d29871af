package dev.sagan.access;

import static dev.sagan.platform.schema.Tables.SIGN_IN_LINKS;
import static dev.sagan.platform.schema.Tables.USERS;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.UsersRecord;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.argon2.Argon2PasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Service;

/** The owner's account, which has no password until they set one, and those of invited guests. There is no sign-up. */
@Service
public class Accounts {
    public static final int SHORTEST_PASSWORD = 8;
    public static final int LONGEST_PASSWORD = 256;
    public static final int LONGEST_NAME = 200;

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

    /** Everybody but the owner and those who were removed, oldest first. */
    public List<Account> guests() {
        return db.selectFrom(USERS)
                .where(USERS.ROLE.ne(Account.Role.OWNER.code()), USERS.REMOVED_AT.isNull())
                .orderBy(USERS.CREATED_AT)
                .fetch(Accounts::read);
    }

    public Account guest(UUID userId) {
        return guests().stream()
                .filter(guest -> guest.id().equals(userId))
                .findFirst()
                .orElseThrow(() ->
                        Refusal.notFound("There is no guest " + userId + ". See who there is with: sagan people"));
    }

    /** Also ends sign-in links and every session but the caller's, as a new password is how one shuts somebody out. */
    public void setLogin(Caller caller, String email, String password) {
        caller.requireApproveScope();
        String address = checkedAddress(email);
        if (withAddress(address)
                .filter(holder -> !holder.id().equals(caller.userId()))
                .isPresent()) {
            throw Refusal.conflict("account_exists", "A guest has that address. Remove them first, or use another.");
        }
        setPassword(caller, address, hash(password));
    }

    /** A guest's address is the one that the owner invited, and cannot be changed. */
    public void setPassword(Caller caller, String password) {
        if (caller.isOwner()) {
            caller.requireApproveScope();
        }
        String address = get(caller.userId()).email();
        if (address == null) {
            throw Refusal.invalid("A password needs an address. Set both in Settings.");
        }
        setPassword(caller, address, hash(password));
    }

    /** A blank name removes it. */
    public void setName(Caller caller, String displayName) {
        db.update(USERS)
                .set(USERS.DISPLAY_NAME, checkedName(displayName))
                .where(USERS.ID.eq(caller.userId()))
                .execute();
    }

    public Optional<Account> withAddress(String email) {
        return db.fetchOptional(USERS, isAddress(USERS.EMAIL, email.strip())).map(Accounts::read);
    }

    /** Only ASCII letters match in either case: the Kelvin sign, whose lower case is k, belongs to another mailbox. */
    static Condition isAddress(Field<String> column, String address) {
        return column.collate("C").equalIgnoreCase(DSL.val(address).collate("C"));
    }

    static String checkedAddress(String email) {
        if (!EMAIL.matcher(email.strip()).matches()) {
            throw Refusal.invalid("That is not an email address. Write it as name@example.org.");
        }
        return email.strip();
    }

    String hash(String password) {
        if (password.length() < SHORTEST_PASSWORD || password.length() > LONGEST_PASSWORD) {
            throw Refusal.invalid("A password needs " + SHORTEST_PASSWORD + " to " + LONGEST_PASSWORD + " characters.");
        }
        return passwords.encode(password);
    }

    Account addGuest(String address, @Nullable String displayName, Account.Role role, @Nullable String passwordHash) {
        return db.insertInto(USERS)
                .set(new UsersRecord()
                        .setId(UUID.randomUUID())
                        .setEmail(address)
                        .setDisplayName(checkedName(displayName))
                        .setRole(role.code())
                        .setPasswordHash(passwordHash))
                .onConflictDoNothing()
                .returning()
                .fetchOptional(Accounts::read)
                .orElseThrow(() -> Refusal.conflict(
                        "account_exists", "This address has an account by now. Open the invitation again."));
    }

    private static @Nullable String checkedName(@Nullable String displayName) {
        String name = displayName == null
                ? ""
                : Texts.storable(displayName).replaceAll("\\s+", " ").strip();
        if (name.length() > LONGEST_NAME) {
            throw Refusal.invalid("A name has at most " + LONGEST_NAME + " characters.");
        }
        return Texts.blankToNull(name);
    }

    private void setPassword(Caller caller, String email, String hash) {
        transactions.run(() -> {
            db.update(USERS)
                    .set(USERS.EMAIL, email)
                    .set(USERS.PASSWORD_HASH, hash)
                    .set(USERS.UPDATED_AT, Instant.now())
                    .where(USERS.ID.eq(caller.userId()))
                    .execute();
            sessions.endAllBut(caller);
            db.deleteFrom(SIGN_IN_LINKS)
                    .where(SIGN_IN_LINKS.USER_ID.eq(caller.userId()))
                    .execute();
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
        if (user == null || user.getPasswordHash() == null) {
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

    static Account read(UsersRecord row) {
        return new Account(
                row.getId(),
                row.getEmail(),
                row.getDisplayName(),
                Coded.parse(Account.Role.class, row.getRole()),
                row.getPasswordHash() != null);
    }
}

package dev.sagan.access;

import static dev.sagan.platform.schema.Tables.SIGN_IN_LINKS;

import dev.sagan.platform.RandomTokens;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Sha256;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.SignInLinksRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Links that sign a person in once, with no password. */
@Service
public class SignInLinks {
    public static final Duration LIFETIME = Duration.ofHours(1);

    /** The path goes after the server's address. */
    public record Link(String path, Instant expiresAt) {}

    public record Redeemed(Session session, String landingPath) {}

    private final DSLContext db;
    private final Transactions transactions;
    private final Sessions sessions;

    SignInLinks(DSLContext db, Transactions transactions, Sessions sessions) {
        this.db = db;
        this.transactions = transactions;
        this.sessions = sessions;
    }

    /** With no landing path, the link leads to the home page. */
    public Link create(Caller caller, @Nullable String landingPath) {
        caller.requireApproveScope();
        if (landingPath != null && !LocalPath.isLocal(landingPath)) {
            throw Refusal.invalid("A sign-in link can only lead to a path on this server, such as /pipeline.");
        }
        return insert(caller.userId(), landingPath);
    }

    /** For a guest who has lost their password. */
    public Link createFor(Caller caller, Account guest) {
        caller.requireApproveScope();
        return insert(guest.id(), null);
    }

    private Link insert(UUID userId, @Nullable String landingPath) {
        Instant now = Instant.now();
        db.deleteFrom(SIGN_IN_LINKS).where(SIGN_IN_LINKS.EXPIRES_AT.lt(now)).execute();
        String token = RandomTokens.next();
        db.executeInsert(new SignInLinksRecord()
                .setTokenHash(Sha256.of(token))
                .setUserId(userId)
                .setLandingPath(LocalPath.orHome(landingPath))
                .setExpiresAt(now.plus(LIFETIME)));
        return new Link("/sign-in/" + token, now.plus(LIFETIME));
    }

    /** Empty if the link is unknown, used or expired. */
    public Optional<Redeemed> redeem(String token) {
        return transactions.call(() -> spend(token, DSL.noCondition())
                .map(link -> new Redeemed(sessions.begin(link.getUserId()), link.getLandingPath())));
    }

    /** Where the link leads, if it is the caller's own. No session begins: a new one would spoil the forms in their other tabs. */
    public Optional<String> follow(String token, Caller caller) {
        return spend(token, SIGN_IN_LINKS.USER_ID.eq(caller.userId())).map(SignInLinksRecord::getLandingPath);
    }

    private Optional<SignInLinksRecord> spend(String token, Condition whose) {
        return db.deleteFrom(SIGN_IN_LINKS)
                .where(SIGN_IN_LINKS.TOKEN_HASH.eq(Sha256.of(token)), SIGN_IN_LINKS.EXPIRES_AT.gt(Instant.now()), whose)
                .returning()
                .fetchOptional();
    }
}

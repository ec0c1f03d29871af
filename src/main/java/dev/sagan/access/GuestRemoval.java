package dev.sagan.access;

import static dev.sagan.platform.schema.Tables.SIGN_IN_LINKS;
import static dev.sagan.platform.schema.Tables.USERS;
import static java.util.Objects.requireNonNull;

import dev.sagan.platform.database.Transactions;
import java.time.Instant;
import java.util.UUID;
import org.jooq.DSLContext;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;

/** Ends everything that a guest has, in one transaction. Their comments stay, under their name. */
@Service
public class GuestRemoval {
    private final DSLContext db;
    private final Transactions transactions;
    private final Accounts accounts;
    private final Sessions sessions;
    private final Memberships memberships;
    private final Invitations invitations;
    private final ApplicationEventPublisher events;

    GuestRemoval(
            DSLContext db,
            Transactions transactions,
            Accounts accounts,
            Sessions sessions,
            Memberships memberships,
            Invitations invitations,
            ApplicationEventPublisher events) {
        this.db = db;
        this.transactions = transactions;
        this.accounts = accounts;
        this.sessions = sessions;
        this.memberships = memberships;
        this.invitations = invitations;
        this.events = events;
    }

    public void remove(Caller caller, UUID userId) {
        caller.requireApproveScope();
        transactions.run(() -> {
            Account guest = accounts.guest(userId);
            invitations.withdrawAllTo(requireNonNull(guest.email()));
            db.update(USERS)
                    .setNull(USERS.EMAIL)
                    .setNull(USERS.PASSWORD_HASH)
                    .set(USERS.REMOVED_AT, Instant.now())
                    .where(USERS.ID.eq(userId))
                    .execute();
            db.deleteFrom(SIGN_IN_LINKS).where(SIGN_IN_LINKS.USER_ID.eq(userId)).execute();
            memberships.revokeAllOf(userId);
            sessions.endAllOf(userId);
            events.publishEvent(new GuestRemoved(userId));
        });
    }
}

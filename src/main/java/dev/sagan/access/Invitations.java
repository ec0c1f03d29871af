package dev.sagan.access;

import static dev.sagan.platform.schema.Tables.INVITATIONS;

import dev.sagan.platform.Coded;
import dev.sagan.platform.RandomTokens;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Sha256;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.InvitationsRecord;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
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

/** The only way that a person other than the owner comes to have an account. */
@Service
public class Invitations {
    public static final int USUAL_DAYS = 14;
    public static final int MOST_DAYS = 90;

    private final DSLContext db;
    private final Transactions transactions;
    private final Accounts accounts;
    private final Memberships memberships;
    private final Sessions sessions;
    private final AccessTrail trail;

    Invitations(
            DSLContext db,
            Transactions transactions,
            Accounts accounts,
            Memberships memberships,
            Sessions sessions,
            AccessTrail trail) {
        this.db = db;
        this.transactions = transactions;
        this.accounts = accounts;
        this.memberships = memberships;
        this.sessions = sessions;
        this.trail = trail;
    }

    /** Takes the place of an earlier one to that address for that record. The caller has checked that the record exists. */
    public Invitation.Created create(Caller caller, String email, Account.Role role, Entity entity, int days) {
        caller.requireApproveScope();
        String address = Accounts.checkedAddress(email);
        if (role == Account.Role.OWNER) {
            throw Refusal.invalid("There is one owner. Invite a collaborator, a mentor or a viewer.");
        }
        if (days < 1 || days > MOST_DAYS) {
            throw Refusal.invalid("An invitation lasts 1 to " + MOST_DAYS + " days.");
        }
        if (address.equalsIgnoreCase(accounts.owner().email())) {
            throw ownersAddress();
        }
        String token = RandomTokens.next();
        return transactions.call(() -> {
            db.deleteFrom(INVITATIONS)
                    .where(INVITATIONS
                            .EMAIL
                            .equalIgnoreCase(address)
                            .and(INVITATIONS.ENTITY_ID.eq(entity.id()))
                            .or(DSL.not(live())))
                    .execute();
            trail.note(entity, "Invited " + address + " as a " + role.code() + ".");
            return new Invitation.Created(
                    read(db.insertInto(INVITATIONS)
                            .set(new InvitationsRecord()
                                    .setId(UUID.randomUUID())
                                    .setTokenHash(Sha256.of(token))
                                    .setEmail(address)
                                    .setRole(role.code())
                                    .setEntityKind(entity.kind().code())
                                    .setEntityId(entity.id())
                                    .setExpiresAt(Instant.now().plus(Duration.ofDays(days))))
                            .returning()
                            .fetchSingle()),
                    token);
        });
    }

    /** Those that can still be accepted, newest first. */
    public List<Invitation> open() {
        return db.selectFrom(INVITATIONS)
                .where(live())
                .orderBy(INVITATIONS.CREATED_AT.desc())
                .fetch(Invitations::read);
    }

    public boolean isOpen(UUID invitationId) {
        return db.fetchExists(INVITATIONS, INVITATIONS.ID.eq(invitationId), live());
    }

    public void withdraw(Caller caller, UUID invitationId) {
        caller.requireApproveScope();
        if (db.deleteFrom(INVITATIONS).where(INVITATIONS.ID.eq(invitationId)).execute() == 0) {
            throw Refusal.notFound("There is no open invitation " + invitationId + ". It may have been accepted.");
        }
    }

    /** Looking does not spend it. */
    public Invitation get(String token) {
        return db.fetchOptional(INVITATIONS, INVITATIONS.TOKEN_HASH.eq(Sha256.of(token)), live())
                .map(Invitations::read)
                .orElseThrow(Invitations::gone);
    }

    /** A newcomer chooses the password. Somebody who has an account gives theirs: a link never changes or replaces it. */
    public Invitation.Accepted accept(String token, String password, @Nullable String displayName) {
        Invitation invitation = get(token);
        Optional<Account> known = accounts.withAddress(invitation.email());
        if (known.isEmpty()) {
            String hash = accounts.hash(password);
            return transactions.call(() -> {
                spend(invitation);
                Account guest = accounts.addGuest(invitation.email(), displayName, invitation.role(), hash);
                return new Invitation.Accepted(
                        sessions.begin(guest.id()),
                        memberships.put(guest.id(), invitation.entity(), invitation.role()));
            });
        }
        if (known.get().role() == Account.Role.OWNER) {
            throw ownersAddress();
        }
        return switch (accounts.logIn(invitation.email(), password)) {
            case LoginOutcome.Accepted(Session session) ->
                new Invitation.Accepted(session, join(invitation, session.userId()));
            case LoginOutcome.Rejected rejected ->
                throw new Refusal(
                        Refusal.Kind.UNAUTHENTICATED,
                        "invalid_credentials",
                        "This address has an account, and that is not its password. Give that one, or ask the owner for a sign-in link.");
            case LoginOutcome.Throttled throttled ->
                throw new Refusal(Refusal.Kind.UNAUTHENTICATED, "too_many_attempts", throttled.message());
        };
    }

    /** For somebody who is signed in with the invited address. */
    public Membership accept(String token, Caller caller) {
        Invitation invitation = get(token);
        if (!isFor(invitation, caller)) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN,
                    "another_address",
                    "This invitation is for another address. Sign out, and open it again.");
        }
        return join(invitation, caller.userId());
    }

    public boolean isFor(Invitation invitation, Caller caller) {
        return !caller.isOwner()
                && invitation
                        .email()
                        .equalsIgnoreCase(accounts.get(caller.userId()).email());
    }

    /** Signs in the holder of an address that a provider has verified, and accepts what is open to it. Empty for a stranger. */
    Optional<Session> admit(String address, @Nullable String displayName) {
        return transactions.call(() -> {
            List<Invitation> offers = db.deleteFrom(INVITATIONS)
                    .where(Accounts.isAddress(INVITATIONS.EMAIL, address), live())
                    .returning()
                    .fetch(Invitations::read);
            return accounts.withAddress(address)
                    .or(() -> offers.stream()
                            .findFirst()
                            .map(first -> accounts.addGuest(first.email(), displayName, first.role(), null)))
                    .map(account -> {
                        offers.forEach(offer -> memberships.put(account.id(), offer.entity(), offer.role()));
                        return sessions.begin(account.id());
                    });
        });
    }

    void withdrawAllTo(String address) {
        db.deleteFrom(INVITATIONS)
                .where(INVITATIONS.EMAIL.equalIgnoreCase(address))
                .execute();
    }

    private Membership join(Invitation invitation, UUID userId) {
        return transactions.call(() -> {
            spend(invitation);
            return memberships.put(userId, invitation.entity(), invitation.role());
        });
    }

    /** Of two requests that race, one deletes the row. */
    private void spend(Invitation invitation) {
        if (db.deleteFrom(INVITATIONS).where(INVITATIONS.ID.eq(invitation.id())).execute() == 0) {
            throw gone();
        }
    }

    private static Condition live() {
        return INVITATIONS.EXPIRES_AT.gt(Instant.now());
    }

    private static Refusal ownersAddress() {
        return Refusal.conflict(
                "owners_address", "That is the owner's address, and the owner can read everything. Invite another.");
    }

    private static Refusal gone() {
        return new Refusal(
                Refusal.Kind.NOT_FOUND,
                "invalid_invite",
                "This invitation has been used, has expired or was withdrawn. Sign in, or ask the owner for a new one.");
    }

    private static Invitation read(InvitationsRecord row) {
        return new Invitation(
                row.getId(),
                row.getEmail(),
                Coded.parse(Account.Role.class, row.getRole()),
                new Entity(Coded.parse(EntityKind.class, row.getEntityKind()), row.getEntityId()),
                row.getCreatedAt(),
                row.getExpiresAt());
    }
}

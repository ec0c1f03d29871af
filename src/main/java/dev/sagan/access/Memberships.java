package dev.sagan.access;

import static dev.sagan.platform.schema.Tables.INVITATIONS;
import static dev.sagan.platform.schema.Tables.MEMBERSHIPS;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.MembershipsRecord;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.List;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** What the owner has granted to whom. {@link Permissions} says what follows from it. */
@Service
public class Memberships {
    private final DSLContext db;
    private final Transactions transactions;
    private final Accounts accounts;
    private final AccessTrail trail;

    Memberships(DSLContext db, Transactions transactions, Accounts accounts, AccessTrail trail) {
        this.db = db;
        this.transactions = transactions;
        this.accounts = accounts;
        this.trail = trail;
    }

    /** Newest first. */
    public List<Membership> of(UUID userId) {
        return where(MEMBERSHIPS.USER_ID.eq(userId));
    }

    /** Those on this very record, not on its project. Newest first. */
    public List<Membership> on(Entity entity) {
        return where(MEMBERSHIPS.ENTITY_KIND.eq(entity.kind().code()).and(MEMBERSHIPS.ENTITY_ID.eq(entity.id())));
    }

    /** Gives a record to a guest, in the role that they have. The caller has checked that the record exists. */
    public Membership grant(Caller caller, UUID userId, Entity entity) {
        caller.requireApproveScope();
        Account guest = accounts.guest(userId);
        trail.note(entity, "Sent it to " + guest.name() + ".");
        return on(entity).stream()
                .filter(held -> held.userId().equals(userId))
                .findFirst()
                .orElseGet(() -> put(userId, entity, guest.role()));
    }

    /** An invitation that is still open to them for that record ends too, or it would let them back in. */
    public void revoke(Caller caller, UUID membershipId) {
        caller.requireApproveScope();
        transactions.run(() -> {
            Membership ended = db.deleteFrom(MEMBERSHIPS)
                    .where(MEMBERSHIPS.ID.eq(membershipId))
                    .returning()
                    .fetchOptional(Memberships::read)
                    .orElseThrow(() -> Refusal.notFound(
                            "There is no membership " + membershipId + ". It may have been ended already."));
            Account guest = accounts.get(ended.userId());
            db.deleteFrom(INVITATIONS)
                    .where(
                            INVITATIONS.EMAIL.equalIgnoreCase(guest.email()),
                            INVITATIONS.ENTITY_ID.eq(ended.entity().id()))
                    .execute();
            trail.note(ended.entity(), "Withdrew it from " + guest.name() + ".");
        });
    }

    Membership put(UUID userId, Entity entity, Account.Role role) {
        return read(db.insertInto(MEMBERSHIPS)
                .set(new MembershipsRecord()
                        .setId(UUID.randomUUID())
                        .setUserId(userId)
                        .setEntityKind(entity.kind().code())
                        .setEntityId(entity.id())
                        .setRole(role.code()))
                .onConflict(MEMBERSHIPS.USER_ID, MEMBERSHIPS.ENTITY_KIND, MEMBERSHIPS.ENTITY_ID)
                .doUpdate()
                .set(MEMBERSHIPS.ROLE, role.code())
                .returning()
                .fetchSingle());
    }

    void revokeAllOf(UUID userId) {
        db.deleteFrom(MEMBERSHIPS).where(MEMBERSHIPS.USER_ID.eq(userId)).execute();
    }

    private List<Membership> where(Condition condition) {
        return db.selectFrom(MEMBERSHIPS)
                .where(condition)
                .orderBy(MEMBERSHIPS.CREATED_AT.desc())
                .fetch(Memberships::read);
    }

    private static Membership read(MembershipsRecord row) {
        return new Membership(
                row.getId(),
                row.getUserId(),
                new Entity(Coded.parse(EntityKind.class, row.getEntityKind()), row.getEntityId()),
                Coded.parse(Account.Role.class, row.getRole()),
                row.getCreatedAt());
    }
}

package dev.sagan.access;

import static dev.sagan.platform.schema.Tables.MEMBERSHIPS;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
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
    private final Accounts accounts;

    Memberships(DSLContext db, Accounts accounts) {
        this.db = db;
        this.accounts = accounts;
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
        return on(entity).stream()
                .filter(held -> held.userId().equals(userId))
                .findFirst()
                .orElseGet(() -> put(userId, entity, guest.role()));
    }

    public void revoke(Caller caller, UUID membershipId) {
        caller.requireApproveScope();
        if (db.deleteFrom(MEMBERSHIPS).where(MEMBERSHIPS.ID.eq(membershipId)).execute() == 0) {
            throw Refusal.notFound("There is no membership " + membershipId + ". It may have been ended already.");
        }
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

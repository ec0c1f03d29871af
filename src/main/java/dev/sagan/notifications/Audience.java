package dev.sagan.notifications;

import static dev.sagan.platform.schema.Tables.NOTIFICATIONS;

import dev.sagan.access.Accounts;
import dev.sagan.access.Permissions;
import dev.sagan.platform.Coded;
import dev.sagan.platform.schema.tables.records.NotificationsRecord;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.List;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Who may be told what. It is asked when a notification is queued, when it leaves, and whenever it is shown. */
@Component
class Audience {
    private final DSLContext db;
    private final Accounts accounts;
    private final Permissions permissions;

    Audience(DSLContext db, Accounts accounts, Permissions permissions) {
        this.db = db;
        this.accounts = accounts;
        this.permissions = permissions;
    }

    boolean mayBeTold(UUID userId, @Nullable Entity about) {
        if (isOwner(userId)) {
            return true;
        }
        return about == null
                ? accounts.guests().stream().anyMatch(guest -> guest.id().equals(userId))
                : permissions.mayRead(userId, about);
    }

    boolean mayBeTold(NotificationsRecord row) {
        return mayBeTold(
                row.getUserId(), row.getEntityId() == null ? null : entity(row.getEntityKind(), row.getEntityId()));
    }

    /** For a query of the user's notifications. */
    Condition stillReadableBy(UUID userId) {
        if (isOwner(userId)) {
            return DSL.noCondition();
        }
        List<UUID> readable = db
                .selectDistinct(NOTIFICATIONS.ENTITY_KIND, NOTIFICATIONS.ENTITY_ID)
                .from(NOTIFICATIONS)
                .where(NOTIFICATIONS.USER_ID.eq(userId), NOTIFICATIONS.ENTITY_ID.isNotNull())
                .fetch(row -> entity(row.value1(), row.value2()))
                .stream()
                .filter(permissions.readableBy(userId))
                .map(Entity::id)
                .toList();
        return NOTIFICATIONS.ENTITY_ID.isNull().or(NOTIFICATIONS.ENTITY_ID.in(readable));
    }

    private boolean isOwner(UUID userId) {
        return accounts.owner().id().equals(userId);
    }

    private static Entity entity(String kind, UUID id) {
        return new Entity(Coded.parse(EntityKind.class, kind), id);
    }
}

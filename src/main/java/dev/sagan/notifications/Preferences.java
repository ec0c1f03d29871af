package dev.sagan.notifications;

import static dev.sagan.platform.schema.Tables.NOTIFICATION_MUTES;

import dev.sagan.platform.Coded;
import dev.sagan.platform.database.Transactions;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** What each person wants sent where. Everything is on until they switch it off. */
@Service
public class Preferences {
    public record Switch(Medium medium, Topic topic) {
        /** Such as "email:comments". */
        public String code() {
            return medium.code() + ":" + topic.code();
        }
    }

    private final DSLContext db;
    private final Transactions transactions;

    Preferences(DSLContext db, Transactions transactions) {
        this.db = db;
        this.transactions = transactions;
    }

    public Set<Switch> switchedOff(UUID userId) {
        return db.selectFrom(NOTIFICATION_MUTES)
                .where(NOTIFICATION_MUTES.USER_ID.eq(userId))
                .fetchSet(row -> new Switch(
                        Coded.parse(Medium.class, row.getChannel()), Coded.parse(Topic.class, row.getTopic())));
    }

    /** A switch that is not named stays as it is. */
    public void set(UUID userId, Map<Switch, Boolean> changes) {
        transactions.run(() -> changes.forEach((which, on) -> {
            var row = db.newRecord(NOTIFICATION_MUTES)
                    .setUserId(userId)
                    .setChannel(which.medium().code())
                    .setTopic(which.topic().code());
            if (on) {
                db.executeDelete(row);
            } else {
                db.insertInto(NOTIFICATION_MUTES).set(row).onConflictDoNothing().execute();
            }
        }));
    }
}

package dev.sagan.notifications;

import static dev.sagan.platform.schema.Tables.OUTBOX;

import dev.sagan.SaganServer;
import dev.sagan.platform.Coded;
import dev.sagan.platform.tasks.Tasks;
import dev.sagan.workflow.Lab;
import java.util.concurrent.Callable;
import org.jooq.DSLContext;

/** Lets the outbox's waits pass, by making its rows older. */
final class Hurry {
    private Hurry() {}

    static void until(SaganServer server, Callable<Boolean> condition) {
        Lab.until(() -> {
            if (condition.call()) {
                return true;
            }
            DSLContext db = server.service(DSLContext.class);
            db.execute(
                    "update outbox set created_at = created_at - interval '5 s', tried_at = null where state = 'pending' and attempts = 0");
            db.execute("update outbox set tried_at = tried_at - interval '3 min'"
                    + " where state = 'sent' and tried_at > now() - interval '3 min'");
            db.selectDistinct(OUTBOX.CHANNEL, OUTBOX.TARGET)
                    .from(OUTBOX)
                    .where(OUTBOX.STATE.eq("pending"))
                    .forEach(lane -> server.service(Tasks.class)
                            .enqueue(new SendOutbox(Coded.parse(Medium.class, lane.value1()), lane.value2())));
            return false;
        });
    }
}

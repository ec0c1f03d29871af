package dev.sagan.results;

import static dev.sagan.platform.schema.Tables.NUMBER_WAIVERS;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.NumberWaiversRecord;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.NewEvent;
import dev.sagan.timeline.Timeline;
import dev.sagan.writeups.UnboundNumber;
import java.util.List;
import java.util.UUID;
import org.jooq.DSLContext;
import org.springframework.stereotype.Component;

@Component
class Waivers {
    private static final int LONGEST_REASON = 1000;

    private final DSLContext db;
    private final Timeline timeline;

    Waivers(DSLContext db, Timeline timeline) {
        this.db = db;
        this.timeline = timeline;
    }

    List<Waiver> of(UUID resultId) {
        return db.selectFrom(NUMBER_WAIVERS)
                .where(NUMBER_WAIVERS.CLEAN_RESULT_ID.eq(resultId))
                .orderBy(NUMBER_WAIVERS.CREATED_AT, NUMBER_WAIVERS.NUMBER_ID)
                .fetch(row -> new Waiver(
                        new UnboundNumber(row.getNumberId(), row.getNumber(), row.getSentence()),
                        row.getReason(),
                        row.getWaivedBy(),
                        row.getCreatedAt()));
    }

    /** The caller holds the result's lock. */
    void add(CleanResult result, UnboundNumber number, String reason, Actor owner) {
        String why = Texts.storable(reason).strip();
        if (why.isEmpty() || why.length() > LONGEST_REASON) {
            throw Refusal.invalid("A waiver needs a reason of 1 to " + LONGEST_REASON
                    + " characters, which readers will see. Say where the number comes from.");
        }
        db.executeInsert(new NumberWaiversRecord()
                .setCleanResultId(result.id())
                .setNumberId(number.id())
                .setNumber(number.text())
                .setSentence(number.sentence())
                .setReason(why)
                .setWaivedBy(owner.userId()));
        UUID experimentId = result.source().experimentId();
        EntityKind kind = experimentId == null ? EntityKind.CLEAN_RESULT : EntityKind.EXPERIMENT;
        UUID about = requireNonNullElse(experimentId, result.id());
        String action = "Waived the number " + number.text() + " in \"" + Texts.cut(number.sentence(), 300) + "\"";
        timeline.explain(kind, about, owner, action, why);
        timeline.append(kind, about, NewEvent.of(EventType.NOTE, owner, action + ": " + why));
    }
}

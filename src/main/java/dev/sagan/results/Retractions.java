package dev.sagan.results;

import static dev.sagan.platform.schema.Tables.RETRACTIONS;
import static java.util.Objects.requireNonNull;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.RetractionsRecord;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.Marker;
import dev.sagan.timeline.NewEvent;
import dev.sagan.timeline.Timeline;
import java.util.Optional;
import java.util.UUID;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** Retracts a result, and takes that back. Its text, versions and status underneath are untouched. */
@Service
public class Retractions {
    public static final int LONGEST_REASON = 2000;

    private final DSLContext db;
    private final Transactions transactions;
    private final CleanResults results;
    private final Citations citations;
    private final Timeline timeline;
    private final Changes changes;

    Retractions(
            DSLContext db,
            Transactions transactions,
            CleanResults results,
            Citations citations,
            Timeline timeline,
            Changes changes) {
        this.db = db;
        this.transactions = transactions;
        this.results = results;
        this.citations = citations;
        this.timeline = timeline;
        this.changes = changes;
    }

    public CleanResult retract(UUID id, String reason, Actor owner) {
        String why = checked(reason);
        return transactions.call(() -> {
            if (results.lock(id).retraction() != null) {
                throw Refusal.conflict(
                        "wrong_status", "This result is already retracted. To give another reason, undo that first.");
            }
            db.executeInsert(new RetractionsRecord()
                    .setId(UUID.randomUUID())
                    .setCleanResultId(id)
                    .setReason(why)
                    .setRetractedBy(owner.userId()));
            CleanResult result = results.get(id);
            citations.putInInbox(requireNonNull(result.retraction()), citations.of(result));
            record(result, owner, "Result retracted", why);
            return result;
        });
    }

    public CleanResult undo(UUID id, String reason, Actor owner) {
        String why = checked(reason);
        return transactions.call(() -> {
            require(results.lock(id));
            db.deleteFrom(RETRACTIONS).where(RETRACTIONS.CLEAN_RESULT_ID.eq(id)).execute();
            CleanResult result = results.get(id);
            record(result, owner, "Retraction undone", why);
            return result;
        });
    }

    public static Retraction require(CleanResult result) {
        return Optional.ofNullable(result.retraction())
                .orElseThrow(() -> Refusal.conflict("wrong_status", "This result is not retracted."));
    }

    static Retraction read(RetractionsRecord row) {
        return new Retraction(
                row.getId(), row.getCleanResultId(), row.getReason(), row.getRetractedBy(), row.getCreatedAt());
    }

    private void record(CleanResult result, Actor owner, String action, String why) {
        timeline.explain(EntityKind.CLEAN_RESULT, result.id(), owner, action, why);
        UUID experimentId = result.source().experimentId();
        Entity subject = experimentId == null
                ? new Entity(EntityKind.CLEAN_RESULT, result.id())
                : Entity.experiment(experimentId);
        timeline.append(
                subject.kind(),
                subject.id(),
                NewEvent.of(EventType.NOTE, owner, action + ": " + why)
                        .with(Marker.RETRACTION
                                .metadata()
                                .put("clean_result_id", result.id().toString())
                                .put("retracted", result.retraction() != null)));
        citations
                .of(result)
                .forEach(citation -> changes.announce(citation.citing().id()));
    }

    private static String checked(String reason) {
        if (reason.isBlank() || reason.length() > LONGEST_REASON) {
            throw Refusal.invalid("Give a reason of 1 to " + LONGEST_REASON + " characters. Readers will see it.");
        }
        return Texts.storable(reason.strip());
    }
}

package dev.sagan.experiments;

import static dev.sagan.platform.schema.Tables.CHANGE_REQUESTS;

import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.ChangeRequestsRecord;
import java.util.List;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What the owner has asked to be changed. Unlike an attempt's feedback, it outlasts the rounds of review that follow. */
@Service
public class ChangeRequests {
    private final DSLContext db;

    ChangeRequests(DSLContext db) {
        this.db = db;
    }

    public void addToPlan(UUID experimentId, String text) {
        add(experimentId, null, text);
    }

    public void addToWork(Seal seal, String text) {
        add(seal.experimentId(), seal.id(), text);
    }

    /** Oldest first. */
    public List<String> toPlan(UUID experimentId) {
        return where(CHANGE_REQUESTS.EXPERIMENT_ID.eq(experimentId).and(CHANGE_REQUESTS.SEAL_ID.isNull()));
    }

    /** Oldest first. */
    public List<String> toWork(Seal seal) {
        return where(CHANGE_REQUESTS.EXPERIMENT_ID.eq(seal.experimentId()).and(CHANGE_REQUESTS.SEAL_ID.eq(seal.id())));
    }

    private void add(UUID experimentId, @Nullable UUID sealId, String text) {
        db.executeInsert(new ChangeRequestsRecord()
                .setExperimentId(experimentId)
                .setSealId(sealId)
                .setBody(Texts.storable(text)));
    }

    private List<String> where(Condition condition) {
        return db.selectFrom(CHANGE_REQUESTS)
                .where(condition)
                .orderBy(CHANGE_REQUESTS.POSITION)
                .fetch(CHANGE_REQUESTS.BODY);
    }
}

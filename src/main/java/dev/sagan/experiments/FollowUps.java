package dev.sagan.experiments;

import static dev.sagan.platform.schema.Tables.EXPERIMENTS;
import static dev.sagan.platform.schema.Tables.FOLLOW_UPS;

import dev.sagan.platform.schema.tables.records.FollowUpsRecord;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

@Service
public class FollowUps {
    private final DSLContext db;

    FollowUps(DSLContext db) {
        this.db = db;
    }

    public void add(UUID childId, UUID parentId, String baseCommit, boolean unasked) {
        db.executeInsert(new FollowUpsRecord()
                .setChildId(childId)
                .setParentId(parentId)
                .setBaseCommit(baseCommit)
                .setUnasked(unasked));
    }

    /** Empty unless the experiment is one. */
    public Optional<FollowUp> asChild(UUID experimentId) {
        return where(FOLLOW_UPS.CHILD_ID.eq(experimentId)).stream().findFirst();
    }

    /** Oldest first. */
    public List<FollowUp> ofParent(UUID parentId) {
        return where(FOLLOW_UPS.PARENT_ID.eq(parentId));
    }

    public void stopAwaiting(UUID parentId) {
        db.update(FOLLOW_UPS)
                .set(FOLLOW_UPS.AWAITED, false)
                .where(FOLLOW_UPS.PARENT_ID.eq(parentId))
                .execute();
    }

    private List<FollowUp> where(Condition condition) {
        return db.selectFrom(FOLLOW_UPS.join(EXPERIMENTS).on(EXPERIMENTS.ID.eq(FOLLOW_UPS.CHILD_ID)))
                .where(condition)
                .orderBy(FOLLOW_UPS.POSITION)
                .fetch(row -> new FollowUp(
                        ExperimentRows.read(row.into(EXPERIMENTS)),
                        row.get(FOLLOW_UPS.PARENT_ID),
                        row.get(FOLLOW_UPS.BASE_COMMIT),
                        row.get(FOLLOW_UPS.UNASKED),
                        row.get(FOLLOW_UPS.AWAITED)));
    }
}

package dev.sagan.experiments;

import static dev.sagan.platform.schema.Tables.APPROVAL_REQUESTS;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.ApprovalRequestsRecord;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.NewEvent;
import dev.sagan.timeline.Timeline;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The caller of each change holds the experiment's lock. */
@Service
public class ApprovalRequests {
    private static final Condition PENDING = APPROVAL_REQUESTS.STATUS.eq(ApprovalRequest.State.PENDING.code());

    private final DSLContext db;
    private final Timeline timeline;

    ApprovalRequests(DSLContext db, Timeline timeline) {
        this.db = db;
        this.timeline = timeline;
    }

    /** Does nothing if a request is pending. */
    public void open(Experiment experiment, @Nullable Seal seal, Actor actor) {
        if (db.fetchExists(APPROVAL_REQUESTS, PENDING, APPROVAL_REQUESTS.EXPERIMENT_ID.eq(experiment.id()))) {
            return;
        }
        UUID id = UUID.randomUUID();
        db.executeInsert(new ApprovalRequestsRecord()
                .setId(id)
                .setExperimentId(experiment.id())
                .setKind(ApprovalRequest.Kind.EXPERIMENT_PLAN.code())
                .setStatus(ApprovalRequest.State.PENDING.code())
                .setSealId(seal == null ? null : seal.id())
                .setAgentRunId(seal == null ? null : seal.agentRunId())
                .setTitle(experiment.title())
                .setBodyMd(experiment.details().hypothesis())
                .setRequestedBy(actor.userId()));
        timeline.append(
                EntityKind.EXPERIMENT,
                experiment.id(),
                NewEvent.of(EventType.APPROVAL_REQUESTED, actor, null)
                        .with(Json.object().put("approvalRequestId", id.toString())));
    }

    /** Settles the pending request, if there is one. */
    public void resolve(UUID experimentId, ApprovalRequest.State decision, Actor actor, @Nullable String note) {
        db.update(APPROVAL_REQUESTS)
                .set(new ApprovalRequestsRecord()
                        .setStatus(decision.code())
                        .setResolvedBy(actor.userId())
                        .setResolvedNote(note == null ? null : Texts.storable(note))
                        .setResolvedAt(Instant.now())
                        .setUpdatedAt(Instant.now()))
                .where(PENDING, APPROVAL_REQUESTS.EXPERIMENT_ID.eq(experimentId))
                .execute();
    }

    /** Newest first. */
    public List<ApprovalRequest> of(UUID experimentId) {
        return where(APPROVAL_REQUESTS.EXPERIMENT_ID.eq(experimentId));
    }

    public List<ApprovalRequest> pending() {
        return where(PENDING);
    }

    private List<ApprovalRequest> where(Condition condition) {
        return db.selectFrom(APPROVAL_REQUESTS)
                .where(condition)
                .orderBy(APPROVAL_REQUESTS.CREATED_AT.desc())
                .fetch(ApprovalRequests::read);
    }

    private static ApprovalRequest read(ApprovalRequestsRecord row) {
        return new ApprovalRequest(
                row.getId(),
                row.getExperimentId(),
                Coded.parse(ApprovalRequest.Kind.class, row.getKind()),
                Coded.parse(ApprovalRequest.State.class, row.getStatus()),
                row.getSealId(),
                row.getAgentRunId(),
                row.getTitle(),
                row.getBodyMd(),
                row.getRequestedBy(),
                row.getResolvedBy(),
                row.getResolvedNote(),
                row.getResolvedAt(),
                row.getCreatedAt(),
                row.getUpdatedAt());
    }
}

package dev.sagan.results;

import static dev.sagan.platform.schema.Tables.EXPERIMENTS;
import static dev.sagan.platform.schema.Tables.GATE_DECISIONS;
import static dev.sagan.platform.schema.Tables.RUNS;

import dev.sagan.evidence.Finding;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Run;
import dev.sagan.experiments.Runs;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.SealedGate;
import dev.sagan.experiments.Seals;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.GateDecisionsRecord;
import dev.sagan.timeline.Actor;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** Keeps what came of each gate. The caller holds the experiment's lock for a change. */
@Service
public class GateDecisions {
    private static final Condition ASKED = GATE_DECISIONS.STATE.eq(GateDecision.State.ASKED.code());

    private final DSLContext db;
    private final Seals seals;
    private final Runs runs;

    GateDecisions(DSLContext db, Seals seals, Runs runs) {
        this.db = db;
        this.seals = seals;
        this.runs = runs;
    }

    public RunGates of(Seal seal, Run run) {
        if (seal.plan().gates().isEmpty()) {
            return RunGates.NONE;
        }
        return new RunGates(
                seal.plan().gates(),
                db.selectFrom(GATE_DECISIONS)
                        .where(GATE_DECISIONS.RUN_ID.eq(run.id()))
                        .fetch(GateDecisions::read));
    }

    /** Those of the run under the latest seal; undecided if it has not begun. */
    public RunGates current(UUID experimentId) {
        return seals.latest(experimentId)
                .map(seal -> runs.under(seal)
                        .map(run -> of(seal, run))
                        .orElseGet(() -> new RunGates(seal.plan().gates(), List.of())))
                .orElse(RunGates.NONE);
    }

    /** The gates that the owner can settle now. */
    public List<SealedGate> asking(Experiment experiment) {
        return experiment.status().hasJobsUnderWay() ? current(experiment.id()).asked() : List.of();
    }

    /** The experiments that may have a question for the owner while their other jobs go on. */
    public List<UUID> askingMeanwhile() {
        return db.selectDistinct(EXPERIMENTS.ID)
                .from(GATE_DECISIONS)
                .join(RUNS)
                .on(RUNS.ID.eq(GATE_DECISIONS.RUN_ID))
                .join(EXPERIMENTS)
                .on(EXPERIMENTS.ID.eq(RUNS.EXPERIMENT_ID))
                .where(ASKED, EXPERIMENTS.STATUS.in(Status.QUEUED.code(), Status.RUNNING.code()))
                .fetch(EXPERIMENTS.ID);
    }

    /** A gate is judged once. Returns whether this was that time. */
    public boolean add(UUID runId, GateDecision decision) {
        return db.insertInto(GATE_DECISIONS)
                        .set(new GateDecisionsRecord()
                                .setRunId(runId)
                                .setJob(decision.job())
                                .setState(decision.state().code())
                                .setReason(Texts.storable(decision.reason()))
                                .setFindings(Json.toColumn(decision.findings())))
                        .onConflictDoNothing()
                        .execute()
                == 1;
    }

    public void answer(UUID runId, String job, GateDecision.State state, String reason, Actor owner) {
        db.update(GATE_DECISIONS)
                .set(GATE_DECISIONS.STATE, state.code())
                .set(GATE_DECISIONS.REASON, Texts.storable(reason))
                .set(GATE_DECISIONS.DECIDED_BY, owner.userId())
                .set(GATE_DECISIONS.UPDATED_AT, Instant.now())
                .where(ASKED, GATE_DECISIONS.RUN_ID.eq(runId), GATE_DECISIONS.JOB.eq(job))
                .execute();
    }

    private static GateDecision read(GateDecisionsRecord row) {
        return new GateDecision(
                row.getJob(),
                Coded.parse(GateDecision.State.class, row.getState()),
                row.getReason(),
                List.of(Json.fromColumn(row.getFindings(), Finding[].class)));
    }
}

package dev.sagan.experiments;

import static dev.sagan.platform.schema.Tables.RUNS;

import dev.sagan.compute.JobLinks;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.schema.tables.records.RunsRecord;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

@Service
public class Runs {
    private static final Condition PENDING = RUNS.CLASSIFICATION.eq(Run.Classification.PENDING.code());

    private final DSLContext db;
    private final JobLinks links;

    Runs(DSLContext db, JobLinks links) {
        this.db = db;
        this.links = links;
    }

    /** Earlier runs that nobody judged are archived. They keep their outputs and verdicts. */
    public Run begin(UUID experimentId, Run.Pin pin) {
        classifyPending(experimentId, Run.Classification.ARCHIVED);
        return insert(
                experimentId,
                new RunsRecord().setSealId(pin.sealId()).setCommit(pin.commit()).setSourceSha256(pin.sourceSha256()));
    }

    /** Gives a record that Sagan does not drive something to promote. The caller holds the experiment's lock. */
    public void ensurePending(UUID experimentId) {
        if (!db.fetchExists(RUNS, PENDING, RUNS.EXPERIMENT_ID.eq(experimentId))) {
            insert(experimentId, new RunsRecord());
        }
    }

    public Run get(UUID id) {
        return db.fetchOptional(RUNS, RUNS.ID.eq(id))
                .map(this::read)
                .orElseThrow(() -> Refusal.notFound("There is no run " + id + "."));
    }

    /** Newest first. */
    public List<Run> of(UUID experimentId) {
        return db.selectFrom(RUNS)
                .where(RUNS.EXPERIMENT_ID.eq(experimentId))
                .orderBy(RUNS.POSITION.desc())
                .fetch(this::read);
    }

    /** The newest run under a seal. */
    public Optional<Run> under(Seal seal) {
        return of(seal.experimentId()).stream()
                .filter(run -> run.pin() != null && run.pin().sealId().equals(seal.id()))
                .findFirst();
    }

    public void beginNextRound(UUID id) {
        db.update(RUNS)
                .set(RUNS.ROUND, RUNS.ROUND.plus(1))
                .where(RUNS.ID.eq(id))
                .execute();
    }

    public void complete(UUID id) {
        update(new RunsRecord().setCompletedAt(Instant.now()), RUNS.ID.eq(id));
    }

    /** Returns the runs that were pending, newest first. */
    public List<Run> classifyPending(UUID experimentId, Run.Classification classification) {
        return update(
                new RunsRecord().setClassification(classification.code()),
                PENDING.and(RUNS.EXPERIMENT_ID.eq(experimentId)));
    }

    public void edit(UUID id, Run.Notes notes, Run.Classification classification) {
        Run run = get(id);
        if (run.pin() != null
                && (run.classification() == Run.Classification.PENDING)
                        != (classification == Run.Classification.PENDING)) {
            throw Refusal.conflict(
                    "wrong_status", "Sagan launched this run, so it is first classified by promoting its experiment.");
        }
        update(
                new RunsRecord()
                        .setNotesMd(notes.notesMd())
                        .setConfigYaml(notes.configYaml())
                        .setWandbUrl(notes.wandbUrl())
                        .setHfUrl(notes.hfUrl())
                        .setClassification(classification.code()),
                RUNS.ID.eq(id));
    }

    private Run insert(UUID experimentId, RunsRecord row) {
        UUID id = UUID.randomUUID();
        db.executeInsert(
                row.setId(id).setExperimentId(experimentId).setClassification(Run.Classification.PENDING.code()));
        return get(id);
    }

    private List<Run> update(RunsRecord changed, Condition which) {
        return db.update(RUNS)
                .set(changed.setUpdatedAt(Instant.now()))
                .where(which)
                .returning()
                .fetch()
                .sortDesc(RUNS.POSITION)
                .map(this::read);
    }

    private Run read(RunsRecord row) {
        return new Run(
                row.getId(),
                row.getExperimentId(),
                row.getSealId() == null ? null : new Run.Pin(row.getSealId(), row.getCommit(), row.getSourceSha256()),
                row.getRound(),
                Coded.parse(Run.Classification.class, row.getClassification()),
                new Run.Notes(row.getNotesMd(), row.getConfigYaml(), row.getWandbUrl(), row.getHfUrl()),
                links.ofRun(row.getId()),
                row.getCompletedAt(),
                row.getCreatedAt(),
                row.getUpdatedAt());
    }
}

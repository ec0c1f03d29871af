package dev.sagan.compute;

import static dev.sagan.platform.schema.Tables.JOBS;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Secrets;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.schema.tables.records.JobsRecord;
import dev.sagan.spend.Ledger;
import dev.sagan.spend.Source;
import dev.sagan.timeline.Entity;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Keeps what jobs say of their progress, in their file or over HTTP. The later word stands. */
@Service
public class JobProgress {
    private static final int FIRST_NOTES = 10;
    private static final int LAST_NOTES = 3;
    private static final Duration BETWEEN_LATER_NOTES = Duration.ofMinutes(30);

    public record Remaining(long minutes, Instant toldAt) {}

    private final DSLContext db;
    private final Changes changes;
    private final Secrets secrets;
    private final Ledger ledger;

    JobProgress(DSLContext db, Changes changes, Secrets secrets, Ledger ledger) {
        this.db = db;
        this.changes = changes;
        this.secrets = secrets;
        this.ledger = ledger;
    }

    public void take(Job job, ProgressReport report) {
        Instant now = Instant.now();
        JobsRecord row = new JobsRecord().setLastHeartbeatAt(now);
        if (!report.heartbeat()) {
            row.setLastOutputAt(now);
        }
        if (report.percent() != null) {
            row.setProgressPct(report.percentValue());
        }
        if (report.remainingMinutes() != null) {
            row.setRemainingMinutes(report.remainingValue()).setRemainingToldAt(now);
        }
        if (report.caption() != null) {
            row.setProgressMessage(report.caption());
        }
        db.update(JOBS)
                .set(row)
                .where(JOBS.ID.eq(job.id()), JOBS.ENDED_AT.isNull())
                .execute();
        charge(job, report.costUsd());
        changes.announce(job.scopeId());
    }

    /** Whether the timeline has room for this report, which then counts as noted. A job may report every second for days. */
    public boolean claimNote(Job job, ProgressReport report) {
        Instant now = Instant.now();
        long allowed = FIRST_NOTES
                + Duration.between(requireNonNullElse(job.startedAt(), now), now)
                        .dividedBy(BETWEEN_LATER_NOTES)
                + (report.tellsOfTheEnd() ? LAST_NOTES : 0);
        return db.update(JOBS)
                        .set(JOBS.REPORTS_NOTED, JOBS.REPORTS_NOTED.plus(1))
                        .where(JOBS.ID.eq(job.id()), JOBS.REPORTS_NOTED.lt(Math.toIntExact(allowed)))
                        .execute()
                == 1;
    }

    /** As the job last reported it. */
    public Optional<Remaining> remaining(Job job) {
        return db.fetchOptional(JOBS, JOBS.ID.eq(job.id()), JOBS.REMAINING_MINUTES.isNotNull())
                .map(row -> new Remaining(row.getRemainingMinutes(), row.getRemainingToldAt()));
    }

    /** Returns whether the file says anything new. */
    boolean read(Job job, JobDirectory.Progress file) {
        charge(job, file.costUsd());
        JobsRecord row = new JobsRecord();
        if (file.percent() != null) {
            row.setProgressPct(file.percent());
        }
        if (file.message() != null) {
            row.setProgressMessage(secrets.redactor().redact(file.message()));
        }
        if (!row.touched()) {
            return false;
        }
        String said = row.getProgressPct() + " " + row.getProgressMessage();
        return db.update(JOBS)
                        .set(row.setProgressRead(said))
                        .where(JOBS.ID.eq(job.id()), JOBS.PROGRESS_READ.isDistinctFrom(said))
                        .execute()
                == 1;
    }

    void charge(Job job, @Nullable BigDecimal totalUsd) {
        if (totalUsd != null && job.name().kind() == JobKind.PLANNED) {
            ledger.chargeUpTo(Source.JOB_API, job.id(), Entity.experiment(job.scopeId()), totalUsd);
        }
    }
}

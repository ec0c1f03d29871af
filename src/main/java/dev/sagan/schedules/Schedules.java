package dev.sagan.schedules;

import static dev.sagan.platform.schema.Tables.SCHEDULED_RUNS;
import static dev.sagan.platform.schema.Tables.SCHEDULE_SETTINGS;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.ScheduledRunsRecord;
import dev.sagan.platform.tasks.Tasks;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Starts scheduled jobs, and keeps their history. Unique indexes keep a job to one run at a time, and one for each day that it is due. */
@Service
public class Schedules {
    private final DSLContext db;
    private final Transactions transactions;
    private final Tasks tasks;
    private final Changes changes;
    private final OwnersCalendar calendar;
    private final List<ScheduledJob> jobs;

    Schedules(
            DSLContext db,
            Transactions transactions,
            Tasks tasks,
            Changes changes,
            OwnersCalendar calendar,
            List<ScheduledJob> jobs) {
        this.db = db;
        this.transactions = transactions;
        this.tasks = tasks;
        this.changes = changes;
        this.calendar = calendar;
        this.jobs = jobs;
    }

    public List<Schedule> all() {
        return jobs.stream().map(job -> of(job.kind())).toList();
    }

    public Schedule of(ScheduledJob.Kind kind) {
        Cadence cadence = job(kind).cadence();
        return new Schedule(
                kind,
                cadence.words(),
                cadence.next(ZonedDateTime.now(calendar.zone())).toInstant(),
                history(kind, null, 1, 0).stream().findFirst().orElse(null));
    }

    /** Returns the run that is under way, if there is one. */
    public ScheduledRun runNow(ScheduledJob.Kind kind) {
        start(kind, calendar.today(), true);
        return history(kind, null, 1, 0).getFirst();
    }

    /** Starts each job for the last time that it was due, unless that has been done. However many were missed, one is made up. */
    public void startDue(Instant now) {
        Instant installed = db.fetchSingle(SCHEDULE_SETTINGS).getCreatedAt();
        for (ScheduledJob job : jobs) {
            ZonedDateTime due = job.cadence().latest(now.atZone(calendar.zone()));
            if (due.toInstant().isAfter(installed)) {
                start(job.kind(), due.toLocalDate(), false);
            }
        }
    }

    /** Newest first. */
    public List<ScheduledRun> history(
            ScheduledJob.@Nullable Kind kind, ScheduledRun.@Nullable Status status, int limit, int offset) {
        return db.selectFrom(SCHEDULED_RUNS)
                .where(kind == null ? DSL.noCondition() : SCHEDULED_RUNS.KIND.eq(kind.code()))
                .and(status == null ? DSL.noCondition() : SCHEDULED_RUNS.STATUS.eq(status.code()))
                .orderBy(SCHEDULED_RUNS.CREATED_AT.desc())
                .limit(limit)
                .offset(offset)
                .fetch(ScheduledRun::of);
    }

    public ScheduledRun get(UUID id) {
        return db.fetchOptional(SCHEDULED_RUNS, SCHEDULED_RUNS.ID.eq(id))
                .map(ScheduledRun::of)
                .orElseThrow(() -> Refusal.notFound("There is no run " + id + " of a scheduled job."));
    }

    ScheduledJob job(ScheduledJob.Kind kind) {
        return jobs.stream().filter(job -> job.kind() == kind).findFirst().orElseThrow();
    }

    private void start(ScheduledJob.Kind kind, LocalDate day, boolean byHand) {
        ScheduledRunsRecord row = new ScheduledRunsRecord()
                .setId(UUID.randomUUID())
                .setKind(kind.code())
                .setDay(day)
                .setByHand(byHand)
                .setStatus(ScheduledRun.Status.QUEUED.code());
        transactions.run(() -> {
            if (db.insertInto(SCHEDULED_RUNS).set(row).onConflictDoNothing().execute() == 1) {
                tasks.enqueue(new AdvanceScheduledRun(row.getId()));
                changes.announce(row.getId());
            }
        });
    }
}

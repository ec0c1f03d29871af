package dev.sagan.schedules;

import static dev.sagan.platform.schema.Tables.SCHEDULED_RUNS;

import dev.sagan.access.Accounts;
import dev.sagan.notifications.Notice;
import dev.sagan.notifications.NotificationKind;
import dev.sagan.notifications.Notifier;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.ScheduledRunsRecord;
import dev.sagan.platform.tasks.Next;
import dev.sagan.platform.tasks.TaskHandler;
import dev.sagan.schedules.ScheduledJob.Progress;
import java.time.Instant;
import java.util.List;
import org.jooq.DSLContext;
import org.springframework.stereotype.Component;

/** Takes a run to its end. */
@Component
class ScheduledRunner implements TaskHandler<AdvanceScheduledRun> {
    private final DSLContext db;
    private final Transactions transactions;
    private final Changes changes;
    private final Schedules schedules;
    private final Notifier notifier;
    private final Accounts accounts;

    ScheduledRunner(
            DSLContext db,
            Transactions transactions,
            Changes changes,
            Schedules schedules,
            Notifier notifier,
            Accounts accounts) {
        this.notifier = notifier;
        this.accounts = accounts;
        this.db = db;
        this.transactions = transactions;
        this.changes = changes;
        this.schedules = schedules;
    }

    @Override
    public Class<AdvanceScheduledRun> type() {
        return AdvanceScheduledRun.class;
    }

    @Override
    public Next run(AdvanceScheduledRun task) {
        return transactions.call(() -> {
            ScheduledRunsRecord row = lock(task);
            if (row.getCompletedAt() != null) {
                return Next.DONE;
            }
            ScheduledRun run = ScheduledRun.of(row);
            switch (schedules.job(run.kind()).advance(run)) {
                case Progress.Completed(String note, String href) ->
                    end(row.setHref(href), ScheduledRun.Status.COMPLETED, note);
                case Progress.Skipped(String why) -> end(row, ScheduledRun.Status.SKIPPED, why);
                case Progress.Failed(String why) -> fail(row, why);
                case Progress.Waiting() -> {
                    if (run.status() == ScheduledRun.Status.QUEUED) {
                        row.setStatus(ScheduledRun.Status.RUNNING.code()).update();
                        changes.announce(run.id());
                    }
                    return new Next.AgainAfter(CappedAgents.PAUSE);
                }
            }
            return Next.DONE;
        });
    }

    @Override
    public void giveUp(AdvanceScheduledRun task, Throwable cause) {
        transactions.run(() -> fail(
                lock(task),
                "It failed with " + cause.getClass().getSimpleName()
                        + ". The server's log has the cause. Run it again."));
    }

    private ScheduledRunsRecord lock(AdvanceScheduledRun task) {
        return db.selectFrom(SCHEDULED_RUNS)
                .where(SCHEDULED_RUNS.ID.eq(task.runId()))
                .forNoKeyUpdate()
                .fetchSingle();
    }

    private void fail(ScheduledRunsRecord row, String why) {
        end(row, ScheduledRun.Status.FAILED, why);
        String title = "A scheduled job failed: " + ScheduledRun.of(row).kind().label();
        notifier.send(
                Notice.of(NotificationKind.SYSTEM, title, why, Schedules.PAGE),
                List.of(accounts.owner().id()));
    }

    private void end(ScheduledRunsRecord row, ScheduledRun.Status status, String note) {
        row.setStatus(status.code()).setNote(note).setCompletedAt(Instant.now()).update();
        changes.announce(row.getId());
    }
}

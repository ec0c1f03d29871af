package dev.sagan.literature;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sagan.access.Accounts;
import dev.sagan.notifications.Notice;
import dev.sagan.notifications.NotificationKind;
import dev.sagan.notifications.Notifier;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.LitReadingsRecord;
import dev.sagan.platform.tasks.Tasks;
import dev.sagan.schedules.Cadence;
import dev.sagan.schedules.ScheduledJob;
import dev.sagan.schedules.ScheduledRun;
import java.time.LocalTime;
import java.util.List;
import org.jooq.DSLContext;
import org.springframework.stereotype.Component;

/** Has every source read, then has the papers ranked. */
@Component
class LiteratureJob implements ScheduledJob {
    private final DSLContext db;
    private final Tasks tasks;
    private final PaperSources sources;
    private final Rankings rankings;
    private final Notifier notifier;
    private final Accounts accounts;

    LiteratureJob(
            DSLContext db, Tasks tasks, PaperSources sources, Rankings rankings, Notifier notifier, Accounts accounts) {
        this.db = db;
        this.tasks = tasks;
        this.sources = sources;
        this.rankings = rankings;
        this.notifier = notifier;
        this.accounts = accounts;
    }

    @Override
    public ScheduledJob.Kind kind() {
        return ScheduledJob.Kind.LIT_REVIEW;
    }

    @Override
    public Cadence cadence() {
        return Cadence.daily(LocalTime.of(6, 0));
    }

    @Override
    public ScheduledJob.Progress advance(ScheduledRun run) {
        if (run.status() == ScheduledRun.Status.QUEUED) {
            return start(run);
        }
        List<PaperSource> read = sources.readIn(run.id());
        if (read.stream().anyMatch(PaperSource::isBeingRead)) {
            return new ScheduledJob.Progress.Waiting();
        }
        return rankings.advance(run)
                .map(ranked -> end(run, read, ranked))
                .orElseGet(ScheduledJob.Progress.Waiting::new);
    }

    private ScheduledJob.Progress start(ScheduledRun run) {
        List<PaperSource> enabled =
                sources.all().stream().filter(PaperSource::enabled).toList();
        if (enabled.isEmpty() && !run.byHand()) {
            return new ScheduledJob.Progress.Skipped("No source is turned on.");
        }
        for (PaperSource source : enabled) {
            db.executeInsert(new LitReadingsRecord()
                    .setRunId(run.id())
                    .setSourceId(source.id())
                    .setStatus(PaperSource.Reading.Status.PENDING.code()));
            tasks.enqueue(new ReadSources(run.id(), source.kind()));
        }
        return new ScheduledJob.Progress.Waiting();
    }

    private ScheduledJob.Progress end(ScheduledRun run, List<PaperSource> read, String ranked) {
        List<PaperSource> failed = read.stream().filter(PaperSource::hasFailed).toList();
        String failures = failed.stream()
                .map(source -> source.name() + " failed. "
                        + requireNonNull(source.latest()).words() + " ")
                .collect(joining());
        if (!failed.isEmpty() && failed.size() == read.size()) {
            return new ScheduledJob.Progress.Failed(failures.strip());
        }
        if (!failed.isEmpty() && !run.byHand()) {
            notifier.send(
                    Notice.of(
                            NotificationKind.SYSTEM,
                            Texts.count(failed.size(), "source") + " of papers failed",
                            failures.strip(),
                            PaperSources.PAGE),
                    List.of(accounts.owner().id()));
        }
        int added = read.stream()
                .mapToInt(source -> requireNonNull(source.latest()).added())
                .sum();
        String found = read.isEmpty()
                ? "No source is turned on. "
                : Texts.count(added, "new item") + " from " + (failed.isEmpty() ? "" : "the other ")
                        + Texts.count(read.size() - failed.size(), "source") + ". ";
        return new ScheduledJob.Progress.Completed(failures + found + ranked, Library.PAGE + "?view=suggested");
    }
}

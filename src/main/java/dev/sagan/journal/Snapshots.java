package dev.sagan.journal;

import static dev.sagan.platform.schema.Tables.DAILY_SNAPSHOTS;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Caller;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.DailySnapshotsRecord;
import dev.sagan.platform.tasks.Tasks;
import dev.sagan.timeline.Actor;
import dev.sagan.writeups.QuotedNumbers;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The owner's side of a day's snapshot: ask, answer, save. {@link SnapshotWriter} does the writing. */
@Service
public class Snapshots {
    public static final int LONGEST_ANSWER = 2000;

    private final DSLContext db;
    private final Transactions transactions;
    private final Tasks tasks;
    private final DailyLog log;
    private final SnapshotWriter writer;

    Snapshots(DSLContext db, Transactions transactions, Tasks tasks, DailyLog log, SnapshotWriter writer) {
        this.db = db;
        this.transactions = transactions;
        this.tasks = tasks;
        this.log = log;
        this.writer = writer;
    }

    public Optional<Snapshot> find(LocalDate day) {
        return db.fetchOptional(DAILY_SNAPSHOTS, DAILY_SNAPSHOTS.DAY.eq(day)).map(Snapshot::of);
    }

    /** Starts over, if the day has one. What was saved stays in the log until the next save replaces it. */
    public Snapshot ask(LocalDate day) {
        return transactions.call(() -> {
            db.insertInto(DAILY_SNAPSHOTS)
                    .set(new DailySnapshotsRecord()
                            .setDay(day)
                            .setStatus(Snapshot.Status.ASKED.code())
                            .setRequestId(UUID.randomUUID()))
                    .onConflictDoNothing()
                    .execute();
            return begin(idle(day).setQuestion(null).setAnswer(null), Snapshot.Status.ASKING);
        });
    }

    public Snapshot answer(LocalDate day, String answer) {
        String text = JournalText.checked("An answer", answer, LONGEST_ANSWER);
        return transactions.call(() -> begin(idle(day).setAnswer(text), Snapshot.Status.DRAFTING));
    }

    /** Puts the draft, or the owner's edit of it, in the log as a result. */
    public Snapshot save(Caller caller, LocalDate day, @Nullable String edited) {
        return transactions.call(() -> {
            DailySnapshotsRecord row = idle(day);
            if (row.getDraftMd() == null) {
                throw Refusal.conflict(
                        "wrong_status", "This day's snapshot has no draft yet. Answer its question first.");
            }
            String text = JournalText.checked(
                    "A snapshot", requireNonNullElse(edited, row.getDraftMd()), DailyLog.LONGEST_ENTRY);
            List<String> invented = QuotedNumbers.absentFrom(
                    SnapshotSource.of(log.on(day), Snapshot.of(row)).text(), text);
            if (!invented.isEmpty()) {
                throw Refusal.invalid(
                        "unsourced_number",
                        "Neither this day's log nor your answer has " + String.join(", ", invented)
                                + ". Take that out, or log it first.");
            }
            LogEntry entry =
                    row.getEntryId() == null || log.get(row.getEntryId()).archivedAt() != null
                            ? log.add(day, LogEntry.Kind.CLEAN_RESULT, text, null, Actor.user(caller.userId()))
                            : log.edit(caller, row.getEntryId(), null, text);
            row.setDraftMd(text)
                    .setEntryId(entry.id())
                    .setResultIds(LogEntry.resultIds(log.on(day)).toArray(UUID[]::new))
                    .setStatus(Snapshot.Status.SAVED.code())
                    .update();
            return Snapshot.of(row);
        });
    }

    private Snapshot begin(DailySnapshotsRecord row, Snapshot.Status status) {
        if (SnapshotSource.of(log.on(row.getDay()), Snapshot.of(row)).entries().isEmpty()) {
            throw Refusal.conflict(
                    "empty_log",
                    "The log of " + Days.brief(row.getDay()) + " has nothing to draft from. Add an entry first.");
        }
        row.setStatus(status.code())
                .setRequestId(UUID.randomUUID())
                .setDraftMd(null)
                .setNote(null)
                .update();
        if (!writer.advance(row)) {
            tasks.enqueue(new WriteSnapshot(row.getDay()));
        }
        return Snapshot.of(row);
    }

    private DailySnapshotsRecord idle(LocalDate day) {
        DailySnapshotsRecord row = writer.lock(day)
                .orElseThrow(() ->
                        Refusal.conflict("wrong_status", "This day has no snapshot yet. Ask for its question first."));
        if (Snapshot.of(row).status().isWorking()) {
            throw Refusal.conflict(
                    "wrong_status",
                    "An agent is writing this day's snapshot. Wait for it, or stop it on the Agents page.");
        }
        return row;
    }
}

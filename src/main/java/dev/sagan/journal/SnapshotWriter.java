package dev.sagan.journal;

import static dev.sagan.platform.schema.Tables.DAILY_SNAPSHOTS;

import dev.sagan.agents.AgentRequest;
import dev.sagan.agents.Material;
import dev.sagan.agents.Role;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.DailySnapshotsRecord;
import dev.sagan.platform.tasks.Next;
import dev.sagan.platform.tasks.TaskHandler;
import dev.sagan.schedules.CappedAgents;
import dev.sagan.schedules.CappedAgents.Reply;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jooq.DSLContext;
import org.springframework.stereotype.Component;

/** Writes a snapshot's question, or its draft: by an agent if one does it well, and otherwise from the facts. */
@Component
class SnapshotWriter implements TaskHandler<WriteSnapshot> {
    private static final String USUAL_QUESTION =
            "What is the one thing that this day's work showed, and what would you test next?";
    private static final int LONGEST_QUESTION = 500;
    private static final int LONGEST_DRAFT = 2800;

    private final DSLContext db;
    private final Transactions transactions;
    private final Changes changes;
    private final DailyLog log;
    private final CappedAgents agents;

    SnapshotWriter(DSLContext db, Transactions transactions, Changes changes, DailyLog log, CappedAgents agents) {
        this.db = db;
        this.transactions = transactions;
        this.changes = changes;
        this.log = log;
        this.agents = agents;
    }

    @Override
    public Class<WriteSnapshot> type() {
        return WriteSnapshot.class;
    }

    @Override
    public Next run(WriteSnapshot task) {
        return transactions.call(() ->
                working(task).map(this::advance).orElse(true) ? Next.DONE : new Next.AgainAfter(CappedAgents.PAUSE));
    }

    @Override
    public void giveUp(WriteSnapshot task, Throwable cause) {
        transactions.run(() -> working(task)
                .ifPresent(row -> doWithout(row, "The agent could not be asked. The server's log has the cause.")));
    }

    Optional<DailySnapshotsRecord> lock(LocalDate day) {
        return db.selectFrom(DAILY_SNAPSHOTS)
                .where(DAILY_SNAPSHOTS.DAY.eq(day))
                .forUpdate()
                .fetchOptional();
    }

    /** False while an agent works. */
    boolean advance(DailySnapshotsRecord row) {
        SnapshotSource source = source(row);
        Reply<String> reply = source.entries().isEmpty()
                ? new Reply.None<>("The day's log has been emptied.")
                : agents.ask(request(row, source));
        switch (reply) {
            case Reply.Pending() -> {
                return false;
            }
            case Reply.None(String why) -> doWithout(row, why);
            case Reply.Written<String> written ->
                JournalText.flawOfAgents(
                                written.answer(), source.text(), isAsking(row) ? LONGEST_QUESTION : LONGEST_DRAFT)
                        .ifPresentOrElse(flaw -> doWithout(row, flaw), () -> finish(row, written.answer()));
        }
        return true;
    }

    private static AgentRequest request(DailySnapshotsRecord row, SnapshotSource source) {
        List<Material> material = new ArrayList<>(List.of(new Material("The day's log", source.log())));
        if (!isAsking(row)) {
            material.add(new Material("The question", row.getQuestion()));
            material.add(new Material("The answer", row.getAnswer()));
        }
        return AgentRequest.closedBook(
                key(row),
                Role.SNAPSHOT_WRITER,
                source.entries().getLast().entity(),
                isAsking(row) ? "Ask the question for the day's snapshot." : "Draft the day's snapshot.",
                material,
                null);
    }

    private void doWithout(DailySnapshotsRecord row, String why) {
        agents.cancel(key(row));
        finish(row.setNote(why), isAsking(row) ? USUAL_QUESTION : source(row).factualDraft());
    }

    private void finish(DailySnapshotsRecord row, String text) {
        if (isAsking(row)) {
            row.setQuestion(text).setStatus(Snapshot.Status.ASKED.code());
        } else {
            row.setDraftMd(text).setStatus(Snapshot.Status.DRAFTED.code());
        }
        row.update();
        changes.announce(row.getRequestId());
    }

    private Optional<DailySnapshotsRecord> working(WriteSnapshot task) {
        return lock(task.day()).filter(row -> Snapshot.of(row).status().isWorking());
    }

    private SnapshotSource source(DailySnapshotsRecord row) {
        return SnapshotSource.of(log.on(row.getDay()), Snapshot.of(row));
    }

    private static boolean isAsking(DailySnapshotsRecord row) {
        return Snapshot.of(row).status() == Snapshot.Status.ASKING;
    }

    private static String key(DailySnapshotsRecord row) {
        return "snapshot:" + row.getRequestId();
    }
}

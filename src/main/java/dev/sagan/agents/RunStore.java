package dev.sagan.agents;

import static dev.sagan.platform.schema.Tables.AGENT_RUNS;

import dev.sagan.agents.program.Output;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import dev.sagan.platform.tasks.Tasks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Every change to a run's row, each made under that row's lock. */
@Component
class RunStore {
    private static final int MOST_PARALLEL_RUNS = 20;
    private static final int LONGEST_ERROR = 4_000;

    private final DSLContext db;
    private final Transactions transactions;
    private final Tasks tasks;
    private final Changes changes;
    private final Secrets secrets;
    private final Transcripts transcripts;

    RunStore(
            DSLContext db,
            Transactions transactions,
            Tasks tasks,
            Changes changes,
            Secrets secrets,
            Transcripts transcripts) {
        this.db = db;
        this.transactions = transactions;
        this.tasks = tasks;
        this.changes = changes;
        this.secrets = secrets;
        this.transcripts = transcripts;
    }

    AgentRunsRecord load(UUID runId) {
        return db.fetchOptional(AGENT_RUNS, AGENT_RUNS.ID.eq(runId)).orElseThrow(() -> unknown(runId));
    }

    AgentRunsRecord lock(UUID runId) {
        return db.selectFrom(AGENT_RUNS)
                .where(AGENT_RUNS.ID.eq(runId))
                .forUpdate()
                .fetchOptional()
                .orElseThrow(() -> unknown(runId));
    }

    private static Refusal unknown(UUID runId) {
        return Refusal.notFound("There is no agent run " + runId + ".");
    }

    void update(UUID runId, Consumer<AgentRunsRecord> change) {
        transactions.run(() -> {
            AgentRunsRecord row = lock(runId);
            change.accept(row);
            row.update();
        });
    }

    /** Takes a queued run off the queue if a place is free for it. Older runs go first. */
    void admit(UUID runId) {
        update(runId, row -> {
            db.execute("select pg_advisory_xact_lock(hashtext('agent_runs.admit'))");
            Condition ahead = AGENT_RUNS
                    .STATUS
                    .eq(AgentRunStatus.RUNNING.code())
                    .or(AGENT_RUNS
                            .STATUS
                            .eq(AgentRunStatus.QUEUED.code())
                            .and(AGENT_RUNS.CREATED_AT.lt(row.getCreatedAt())));
            if (AgentRun.of(row).status() == AgentRunStatus.QUEUED
                    && db.fetchCount(AGENT_RUNS, ahead) < MOST_PARALLEL_RUNS) {
                changeStatus(row.setStartedAt(Instant.now()), AgentRunStatus.RUNNING, null);
            }
        });
    }

    void log(UUID runId, String message) {
        update(runId, row -> transcripts.append(row, List.of(NewRunEvent.log(message))));
    }

    /** Dooms a run, which ends once its processes have. The first cause stands: later ones follow from it. */
    void noteFailure(UUID runId, String message) {
        update(runId, row -> noteFailure(row, message));
    }

    private void noteFailure(AgentRunsRecord row, String message) {
        if (row.getLastError() == null && AgentRun.of(row).status().isWorking()) {
            row.setLastError(cleaner().text(message, LONGEST_ERROR));
        }
    }

    /** Stores what a stretch of output said together with its end, so that a restart loses and doubles nothing. */
    void record(UUID runId, long from, long to, List<Output> outputs) {
        update(runId, row -> {
            if (row.getOutputOffset() != from) {
                return;
            }
            List<NewRunEvent> events = new ArrayList<>();
            for (Output output : outputs) {
                switch (output) {
                    case Output.Event event -> events.add(event.event());
                    case Output.Answer answer ->
                        row.setAnswer(
                                answer.value() == null
                                        ? null
                                        : Json.toColumn(cleaner().json(answer.value())));
                    case Output.Failure failure -> noteFailure(row, failure.message());
                }
            }
            transcripts.append(row.setOutputOffset(to), events);
        });
    }

    /** The run's processes are over. It has failed if a failure was noted, and stays cancelled if it was. */
    void settle(UUID runId, @Nullable String headCommit, boolean cloneKept) {
        update(runId, row -> {
            if (row.getSettled()) {
                return;
            }
            row.setSettled(true).setCloneKept(cloneKept);
            if (!AgentRun.of(row).status().isWorking()) {
                row.setAnswer(null);
            } else if (row.getLastError() != null) {
                end(row.setAnswer(null), AgentRunStatus.FAILED, row.getLastError());
            } else {
                end(row.setHeadCommit(headCommit), AgentRunStatus.COMPLETED, null);
            }
        });
    }

    void end(AgentRunsRecord locked, AgentRunStatus status, @Nullable String why) {
        changeStatus(locked.setCompletedAt(Instant.now()), status, why);
        tasks.enqueue(new AgentRunEnded(locked.getId(), AgentRun.of(locked).scope()));
    }

    void changeStatus(AgentRunsRecord locked, AgentRunStatus status, @Nullable String why) {
        locked.setStatus(status.code()).setUpdatedAt(Instant.now()).update();
        String eventType = status == AgentRunStatus.RUNNING ? NewRunEvent.STARTED : status.code();
        transcripts.append(locked, List.of(new NewRunEvent(eventType, why, null)));
        changes.announce(locked.getScopeId());
    }

    private Cleaner cleaner() {
        return new Cleaner(secrets.redactor());
    }
}

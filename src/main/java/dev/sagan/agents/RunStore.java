package dev.sagan.agents;

import static dev.sagan.platform.schema.Tables.AGENT_RUNS;

import dev.sagan.agents.program.Output;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import dev.sagan.platform.tasks.Tasks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jooq.DSLContext;
import org.jooq.JSONB;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Every change to a run's row, each made under that row's lock. */
@Component
class RunStore {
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

    void log(UUID runId, String message) {
        update(runId, row -> transcripts.append(row, List.of(NewRunEvent.log(message))));
    }

    /** Dooms a run, which ends once its processes have. The first cause stands: later ones follow from it. */
    void noteFailure(UUID runId, RunFailure failure) {
        update(runId, row -> {
            if (RunWatcher.canSucceed(AgentRun.of(row))) {
                RunFailure cleaned = failure.cleaned(cleaner());
                row.setFailure(Json.toColumn(cleaned)).setLastError(cleaned.message());
            }
        });
    }

    /** Has the run's program stopped, after which {@link RunRecovery} decides. The first cause stands. */
    void noteSetback(UUID runId, RunFailure setback) {
        update(runId, row -> noteSetback(row, setback));
    }

    void noteSetback(AgentRunsRecord locked, RunFailure setback) {
        if (RunWatcher.mayWork(locked)) {
            locked.setSetback(column(setback));
        }
    }

    JSONB column(RunFailure failure) {
        return Json.toColumn(failure.cleaned(cleaner()));
    }

    /** Stores what a stretch of output said together with its end, so that a restart loses and doubles nothing. */
    void record(UUID runId, long from, long to, List<Output> outputs) {
        update(runId, row -> {
            if (row.getOutputOffset() != from) {
                return;
            }
            List<NewRunEvent> events = new ArrayList<>();
            Set<String> openCalls = new LinkedHashSet<>(List.of(row.getOpenToolCalls()));
            for (Output output : outputs) {
                switch (output) {
                    case Output.Event(NewRunEvent event) -> {
                        events.add(event);
                        track(event, openCalls);
                    }
                    case Output.Answer answer -> {
                        row.setAnswer(
                                answer.value() == null
                                        ? null
                                        : Json.toColumn(cleaner().json(answer.value())));
                        openCalls.clear();
                    }
                    case Output.Session session -> row.setSessionId(session.id().toString());
                    case Output.TurnEnded ended -> row.setTurnEnded(true);
                    // The gateway saw the reply itself, where the program only retells it.
                    case Output.Failure(RunFailure failure) ->
                        noteSetback(
                                row,
                                Objects.requireNonNullElse(
                                        Json.fromNullableColumn(row.getApiTrouble(), RunFailure.class), failure));
                }
            }
            transcripts.append(row.setOutputOffset(to).setOpenToolCalls(openCalls.toArray(String[]::new)), events);
        });
    }

    private static void track(NewRunEvent event, Set<String> openCalls) {
        JsonNode metadata = event.metadata();
        String id = metadata == null
                ? ""
                : Texts.storable(metadata.path("toolUseId").asString(""));
        if (event.eventType().equals(NewRunEvent.TOOL_CALL)) {
            openCalls.add(id);
        } else if (event.eventType().equals(NewRunEvent.TOOL_RESULT)) {
            openCalls.remove(id);
        }
    }

    /** The run's processes are over. It has failed if a failure was noted, and stays cancelled if it was. */
    void settle(UUID runId, @Nullable String headCommit, boolean cloneKept) {
        update(runId, row -> {
            if (row.getSettled()) {
                return;
            }
            row.setSettled(true).setCloneKept(cloneKept);
            changes.announce(runId);
            if (!AgentRun.of(row).status().isWorking()) {
                row.setAnswer(null);
            } else if (row.getLastError() != null) {
                end(row.setAnswer(null), AgentRunStatus.FAILED, row.getLastError());
            } else {
                end(row.setHeadCommit(headCommit), AgentRunStatus.COMPLETED, null);
                tasks.enqueue(new AgentAnswered(runId));
            }
        });
    }

    void end(AgentRunsRecord locked, AgentRunStatus status, @Nullable String why) {
        changeStatus(locked.setCompletedAt(Instant.now()), status, why);
        tasks.enqueue(new AgentRunEnded(locked.getId(), AgentRun.of(locked).scope()));
    }

    void changeStatus(AgentRunsRecord locked, AgentRunStatus status, @Nullable String why) {
        locked.setStatus(status.code())
                .setWaiting(null)
                .setUpdatedAt(Instant.now())
                .update();
        String eventType = status == AgentRunStatus.RUNNING ? NewRunEvent.STARTED : status.code();
        transcripts.append(locked, List.of(new NewRunEvent(eventType, why, null)));
        changes.announce(locked.getScopeId());
    }

    private Cleaner cleaner() {
        return new Cleaner(secrets.redactor());
    }
}

package dev.sagan.agents;

import static dev.sagan.platform.schema.Tables.AGENT_CONTROLS;
import static dev.sagan.platform.schema.Tables.AGENT_RATE_LIMITS;
import static dev.sagan.platform.schema.Tables.AGENT_RUNS;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.tasks.Tasks;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.Query;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What holds all agents back: the owner's halt, the cap on parallel runs, and the providers' rate limits. */
@Service
public class AgentControls {
    public static final int HIGHEST_CAP = 200;

    // Pages are told of changes to records, and these settings belong to none.
    private static final UUID NO_RECORD = new UUID(0, 0);

    public record RateLimit(Provider provider, Instant resetsAt) {}

    public record State(@Nullable Instant haltedAt, int maxParallelRuns, List<RateLimit> rateLimits) {}

    private final DSLContext db;
    private final Transactions transactions;
    private final Tasks tasks;
    private final Changes changes;

    AgentControls(DSLContext db, Transactions transactions, Tasks tasks, Changes changes) {
        this.db = db;
        this.transactions = transactions;
        this.tasks = tasks;
        this.changes = changes;
    }

    public State state() {
        var row = db.fetchSingle(AGENT_CONTROLS);
        return new State(row.getHaltedAt(), row.getMaxParallelRuns(), rateLimits());
    }

    boolean isHalted() {
        return db.fetchExists(AGENT_CONTROLS, AGENT_CONTROLS.HALTED_AT.isNotNull());
    }

    /** Running agents stop with their work kept, and none starts, until {@link #unhalt}. Jobs go on. */
    public void halt() {
        change(db.update(AGENT_CONTROLS)
                .set(AGENT_CONTROLS.HALTED_AT, Instant.now())
                .where(AGENT_CONTROLS.HALTED_AT.isNull()));
    }

    public void unhalt() {
        change(db.update(AGENT_CONTROLS).setNull(AGENT_CONTROLS.HALTED_AT));
    }

    /** Lowering it stops no run. */
    public void setMaxParallelRuns(int most) {
        if (most < 1 || most > HIGHEST_CAP) {
            throw Refusal.invalid(
                    "The number of parallel runs must be from 1 to " + HIGHEST_CAP + ". To run none, halt the agents.");
        }
        change(db.update(AGENT_CONTROLS).set(AGENT_CONTROLS.MAX_PARALLEL_RUNS, most));
    }

    /** Ends the provider's wait for a rate limit, and its runs' back-off. If the API still objects, they wait again. */
    public void endWait(Provider provider) {
        transactions.run(() -> {
            db.update(AGENT_RUNS)
                    .setNull(AGENT_RUNS.NOT_BEFORE)
                    .where(AGENT_RUNS.PROVIDER.eq(provider.code()), AGENT_RUNS.NOT_BEFORE.gt(Instant.now()))
                    .execute();
            change(db.deleteFrom(AGENT_RATE_LIMITS).where(AGENT_RATE_LIMITS.PROVIDER.eq(provider.code())));
        });
    }

    /** The later reset stands. */
    void limit(Provider provider, Instant resetsAt) {
        db.insertInto(AGENT_RATE_LIMITS)
                .set(AGENT_RATE_LIMITS.PROVIDER, provider.code())
                .set(AGENT_RATE_LIMITS.RESETS_AT, resetsAt)
                .onConflict(AGENT_RATE_LIMITS.PROVIDER)
                .doUpdate()
                .set(AGENT_RATE_LIMITS.RESETS_AT, resetsAt)
                .where(AGENT_RATE_LIMITS.RESETS_AT.lt(resetsAt))
                .execute();
        changes.announce(NO_RECORD);
    }

    Optional<Instant> resetOf(Provider provider) {
        return rateLimits().stream()
                .filter(limit -> limit.provider() == provider)
                .map(RateLimit::resetsAt)
                .findFirst();
    }

    private List<RateLimit> rateLimits() {
        return db.selectFrom(AGENT_RATE_LIMITS)
                .where(AGENT_RATE_LIMITS.RESETS_AT.gt(Instant.now()))
                .orderBy(AGENT_RATE_LIMITS.PROVIDER)
                .fetch(row -> new RateLimit(Coded.parse(Provider.class, row.getProvider()), row.getResetsAt()));
    }

    private void change(Query query) {
        transactions.run(() -> {
            query.execute();
            changes.announce(NO_RECORD);
            db.select(AGENT_RUNS.ID)
                    .from(AGENT_RUNS)
                    .where(AGENT_RUNS.STATUS.eq(AgentRunStatus.QUEUED.code()))
                    .orderBy(AGENT_RUNS.CREATED_AT)
                    .fetch(AGENT_RUNS.ID)
                    .forEach(runId -> tasks.enqueue(new WatchAgentRun(runId)));
        });
    }
}

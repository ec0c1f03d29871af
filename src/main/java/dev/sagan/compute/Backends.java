package dev.sagan.compute;

import static dev.sagan.platform.schema.Tables.BACKENDS;
import static dev.sagan.platform.schema.Tables.JOBS;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.compute.backend.Backend;
import dev.sagan.compute.backend.BackendFactory;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.BackendsRecord;
import dev.sagan.platform.tasks.Tasks;
import java.util.List;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.springframework.stereotype.Service;

/** The configured back ends, and who gets their places. */
@Service
public class Backends {
    public static final String LOCAL = "local";

    private static final int MOST_PARALLEL_JOBS = 1024;

    private final DSLContext db;
    private final Transactions transactions;
    private final Tasks tasks;
    private final List<BackendFactory> factories;

    Backends(DSLContext db, Transactions transactions, Tasks tasks, List<BackendFactory> factories) {
        this.db = db;
        this.transactions = transactions;
        this.tasks = tasks;
        this.factories = factories;
    }

    public BackendSettings get(String name) {
        return db.fetchOptional(BACKENDS, BACKENDS.NAME.eq(name))
                .map(Backends::read)
                .orElseThrow(() -> unknown(name));
    }

    /** Adds a back end, or changes one of the same kind. The caller has checked the configuration. */
    public BackendSettings save(String name, BackendConfig config, int maxParallelJobs) {
        return transactions.call(() -> {
            BackendSettings.Kind kind = BackendSettings.Kind.of(config);
            db.insertInto(BACKENDS)
                    .set(BACKENDS.NAME, name)
                    .set(BACKENDS.KIND, kind.code())
                    .set(BACKENDS.CONFIG, Json.toColumn(config))
                    .onConflictDoNothing()
                    .execute();
            if (lock(name).kind() != kind) {
                throw Refusal.conflict(
                        "name_taken", "A back end of another kind is named \"" + name + "\". Choose another name.");
            }
            db.update(BACKENDS)
                    .set(BACKENDS.CONFIG, Json.toColumn(config))
                    .where(BACKENDS.NAME.eq(name))
                    .execute();
            return setMaxParallelJobs(name, maxParallelJobs);
        });
    }

    private static Refusal unknown(String name) {
        return Refusal.notFound("There is no back end named \"" + name + "\".");
    }

    public List<BackendSettings> all() {
        return db.selectFrom(BACKENDS).orderBy(BACKENDS.NAME).fetch(Backends::read);
    }

    /** A lower limit stops no running job. */
    public BackendSettings setMaxParallelJobs(String name, int limit) {
        if (limit < 1 || limit > MOST_PARALLEL_JOBS) {
            throw Refusal.invalid("The limit on parallel jobs must be from 1 to " + MOST_PARALLEL_JOBS + ".");
        }
        return transactions.call(() -> {
            db.update(BACKENDS)
                    .set(BACKENDS.MAX_PARALLEL_JOBS, limit)
                    .where(BACKENDS.NAME.eq(name))
                    .execute();
            fillPlaces(name);
            return lock(name);
        });
    }

    Backend of(Job job) {
        BackendSettings settings = get(job.backend());
        return factories.stream()
                .filter(factory -> factory.kind() == settings.kind())
                .findFirst()
                .orElseThrow()
                .open(settings);
    }

    /** Whoever changes which jobs hold a back end's places locks it first, before any job's row. */
    BackendSettings lock(String name) {
        return db.selectFrom(BACKENDS)
                .where(BACKENDS.NAME.eq(name))
                .forNoKeyUpdate()
                .fetchOptional(Backends::read)
                .orElseThrow(() -> unknown(name));
    }

    /** Gives free places to the jobs that have waited longest. */
    void fillPlaces(String name) {
        int limit = lock(name).maxParallelJobs();
        Condition unfinished = JOBS.BACKEND.eq(name).and(JOBS.ENDED_AT.isNull());
        Condition queued = JOBS.STATE.eq(JobState.QUEUED.code());
        int free = Math.max(0, limit - db.fetchCount(JOBS, unfinished.andNot(queued)));
        for (UUID id : db.select(JOBS.ID)
                .from(JOBS)
                .where(unfinished, queued)
                .orderBy(JOBS.POSITION)
                .limit(free)
                .fetch(JOBS.ID)) {
            db.update(JOBS)
                    .set(JOBS.STATE, JobState.STARTING.code())
                    .where(JOBS.ID.eq(id))
                    .execute();
            tasks.enqueue(new WatchJob(id));
        }
    }

    private static BackendSettings read(BackendsRecord row) {
        BackendSettings.Kind kind = Coded.parse(BackendSettings.Kind.class, row.getKind());
        return new BackendSettings(
                row.getName(),
                kind,
                requireNonNullElse(
                        row.getMaxParallelJobs(), Runtime.getRuntime().availableProcessors()),
                Json.fromColumn(row.getConfig(), kind.configType()));
    }
}

package dev.sagan.literature;

import static dev.sagan.platform.schema.Tables.LIT_READINGS;
import static dev.sagan.platform.schema.Tables.LIT_SOURCES;

import dev.sagan.literature.PaperSource.Reading.Status;
import dev.sagan.literature.outside.FetchFailure;
import dev.sagan.literature.outside.Haul;
import dev.sagan.literature.outside.Patience;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.tasks.Next;
import dev.sagan.platform.tasks.TaskHandler;
import dev.sagan.references.Reference;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.springframework.stereotype.Component;

/** Reads a run's sources, one at a time, and files what they suggest. */
@Component
class SourceReader implements TaskHandler<ReadSources> {
    private static final int LONGEST_CATCH_UP_DAYS = 60;

    private final DSLContext db;
    private final Transactions transactions;
    private final Changes changes;
    private final PaperSources sources;
    private final LibrarySettings settings;
    private final Accessions accessions;

    SourceReader(
            DSLContext db,
            Transactions transactions,
            Changes changes,
            PaperSources sources,
            LibrarySettings settings,
            Accessions accessions) {
        this.db = db;
        this.transactions = transactions;
        this.changes = changes;
        this.sources = sources;
        this.settings = settings;
        this.accessions = accessions;
    }

    @Override
    public Class<ReadSources> type() {
        return ReadSources.class;
    }

    @Override
    public Next run(ReadSources task) {
        Optional<PaperSource> next = pending(task).findFirst();
        next.ifPresent(source -> read(task.runId(), source));
        return next.isEmpty() ? Next.DONE : new Next.AgainAfter(Duration.ZERO);
    }

    /** Only the source at hand has failed. The task stays, for the rest. */
    @Override
    public void giveUp(ReadSources task, Throwable cause) {
        pending(task).findFirst().ifPresent(source -> {
            String why =
                    "Reading it failed with " + cause.getClass().getSimpleName() + ". The server's log has the cause.";
            end(task.runId(), source, new PaperSource.Reading(Status.FAILED, 0, 0, why, Instant.now()));
            throw new IllegalStateException(why, cause);
        });
    }

    private Stream<PaperSource> pending(ReadSources task) {
        return sources.readIn(task.runId()).stream()
                .filter(source -> source.kind() == task.kind() && source.isBeingRead());
    }

    private void read(UUID runId, PaperSource source) {
        Instant began = Instant.now();
        Haul haul = new Haul(source.limit());
        Optional<String> failure = fetch(source, since(source, began), haul);
        transactions.run(() -> {
            int added = 0;
            boolean lastWasNew = false;
            for (Reference reference : haul.references()) {
                lastWasNew = accessions.suggest(reference, source.name()).isNew();
                added += lastWasNew ? 1 : 0;
            }
            String cut = haul.isFull() && lastWasNew
                    ? "It stopped at its limit, so there may be more. Raise the limit, or narrow the query."
                    : null;
            end(
                    runId,
                    source,
                    new PaperSource.Reading(
                            failure.isEmpty() ? Status.READ : Status.FAILED,
                            haul.references().size(),
                            added,
                            failure.orElse(cut),
                            Instant.now()));
            if (failure.isEmpty()) {
                db.update(LIT_SOURCES)
                        .set(LIT_SOURCES.READ_UNTIL, began)
                        .where(LIT_SOURCES.ID.eq(source.id()))
                        .execute();
            }
        });
    }

    private Optional<String> fetch(PaperSource source, LocalDate since, Haul haul) {
        try {
            source.kind().finder(settings.client(Patience.BACKGROUND)).find(source.query(), since, haul);
            return Optional.empty();
        } catch (FetchFailure failure) {
            return Optional.of(failure.getMessage());
        }
    }

    /** From the last reading that succeeded, so that days which failed or were slept through are made up. */
    private LocalDate since(PaperSource source, Instant now) {
        Instant from = db.select(DSL.coalesce(LIT_SOURCES.READ_UNTIL, LIT_SOURCES.CREATED_AT))
                .from(LIT_SOURCES)
                .where(LIT_SOURCES.ID.eq(source.id()))
                .fetchOptional(row -> row.value1())
                .orElse(now);
        Instant earliest = now.minus(Duration.ofDays(LONGEST_CATCH_UP_DAYS));
        return LocalDate.ofInstant(from.isBefore(earliest) ? earliest : from, ZoneOffset.UTC)
                .minusDays(source.kind().lagDays());
    }

    private void end(UUID runId, PaperSource source, PaperSource.Reading reading) {
        db.update(LIT_READINGS)
                .set(LIT_READINGS.STATUS, reading.status().code())
                .set(LIT_READINGS.FOUND, reading.found())
                .set(LIT_READINGS.ADDED, reading.added())
                .set(LIT_READINGS.NOTE, reading.note())
                .set(LIT_READINGS.ENDED_AT, reading.endedAt())
                .where(LIT_READINGS.RUN_ID.eq(runId), LIT_READINGS.SOURCE_ID.eq(source.id()))
                .execute();
        changes.announce(source.id());
    }
}

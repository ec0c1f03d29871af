package dev.sagan.results;

import static dev.sagan.platform.schema.Tables.RETRACTIONS;
import static dev.sagan.platform.schema.Tables.RETRACTION_NOTICES;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.schema.tables.records.RetractionNoticesRecord;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What rests on a result. It is read from the records as they now are, so a flag goes when the mention does. */
@Service
public class Citations {
    /**
     * That a record cites a retracted result.
     *
     * @param unseen whether it is in the inbox
     */
    public record Flag(Citation citation, CleanResult retracted, boolean unseen) {
        public Retraction retraction() {
            return requireNonNull(retracted.retraction());
        }
    }

    private final DSLContext db;
    private final CleanResults results;
    private final Experiments experiments;
    private final List<CitationSource> sources;
    private final Changes changes;

    Citations(
            DSLContext db,
            CleanResults results,
            Experiments experiments,
            List<CitationSource> sources,
            Changes changes) {
        this.db = db;
        this.results = results;
        this.experiments = experiments;
        this.sources = sources;
        this.changes = changes;
    }

    public List<Citation> of(CleanResult result) {
        return find(result, null);
    }

    /** The retracted results that a record cites. */
    public List<Flag> flagsOn(UUID recordId) {
        return db
                .select(RETRACTIONS.CLEAN_RESULT_ID)
                .from(RETRACTIONS)
                .orderBy(RETRACTIONS.CREATED_AT)
                .fetch(RETRACTIONS.CLEAN_RESULT_ID)
                .stream()
                .flatMap(resultId -> flags(resultId, recordId))
                .toList();
    }

    /** Also those of its experiment, whose plan and inputs it rests on. */
    public List<Flag> flagsOn(CleanResult result) {
        return Stream.concat(
                        Stream.of(result.id()),
                        Stream.ofNullable(result.source().experimentId()))
                .flatMap(id -> flagsOn(id).stream())
                .filter(flag -> !flag.retracted().id().equals(result.id()))
                .toList();
    }

    /** Every record that cites a retracted result. */
    public Set<UUID> flagged() {
        return results.withIds(db.fetchValues(RETRACTIONS.CLEAN_RESULT_ID)).stream()
                .flatMap(result -> of(result).stream())
                .map(citation -> citation.citing().id())
                .collect(Collectors.toSet());
    }

    /** What cited a result when it was retracted, still does, and has not been marked as seen. */
    public List<Flag> unseen() {
        return db
                .select(RETRACTIONS.CLEAN_RESULT_ID, RETRACTION_NOTICES.ENTITY_ID)
                .from(RETRACTION_NOTICES.join(RETRACTIONS).onKey())
                .orderBy(RETRACTIONS.CREATED_AT, RETRACTION_NOTICES.ENTITY_ID)
                .fetch()
                .stream()
                .flatMap(notice -> flags(notice.value1(), notice.value2()))
                .toList();
    }

    /**
     * Takes a retraction's notices out of the inbox, and returns how many. The flags stay on their pages.
     *
     * @param only the one citing record; null for all of them
     */
    public int markSeen(Retraction retraction, @Nullable UUID only) {
        int seen = db.deleteFrom(RETRACTION_NOTICES)
                .where(
                        RETRACTION_NOTICES.RETRACTION_ID.eq(retraction.id()),
                        only == null ? DSL.noCondition() : RETRACTION_NOTICES.ENTITY_ID.eq(only))
                .execute();
        changes.announce(requireNonNullElse(only, retraction.resultId()));
        return seen;
    }

    void putInInbox(Retraction retraction, List<Citation> citations) {
        db.batchInsert(citations.stream()
                        .map(citation -> citation.citing().id())
                        .distinct()
                        .map(id -> new RetractionNoticesRecord(retraction.id(), id))
                        .toList())
                .execute();
    }

    private Stream<Flag> flags(UUID resultId, UUID recordId) {
        CleanResult result = results.get(resultId);
        Retraction retraction = result.retraction();
        return retraction == null
                ? Stream.empty()
                : find(result, recordId).stream()
                        .map(citation -> new Flag(
                                citation,
                                result,
                                db.fetchExists(
                                        RETRACTION_NOTICES,
                                        RETRACTION_NOTICES.RETRACTION_ID.eq(retraction.id()),
                                        RETRACTION_NOTICES.ENTITY_ID.eq(recordId))));
    }

    private List<Citation> find(CleanResult result, @Nullable UUID only) {
        Optional<Experiment> experiment =
                Optional.ofNullable(result.source().experimentId()).map(experiments::get);
        Instant supersededAt = experiment.stream()
                .flatMap(found -> results.ofExperiment(found.id()).stream())
                .map(CleanResult::createdAt)
                .filter(result.createdAt()::isBefore)
                .min(Comparator.naturalOrder())
                .orElse(null);
        Cited cited = new Cited(result, experiment.orElse(null), supersededAt);
        return sources.stream()
                .flatMap(source -> source.citing(cited, only).stream())
                .toList();
    }
}

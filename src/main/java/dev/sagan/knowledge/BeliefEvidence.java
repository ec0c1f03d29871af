package dev.sagan.knowledge;

import static dev.sagan.platform.schema.Tables.BELIEF_TESTS;
import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.EDGES;
import static dev.sagan.platform.schema.Tables.RETRACTIONS;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.RunReports;
import dev.sagan.timeline.Entity;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads what speaks for and against a belief, and which experiments test it. */
@Service
public class BeliefEvidence {

    /** {@code chain} is there for a result, and for an experiment that has one. A paper or a note has none. */
    public record Piece(
            Link link, Bearing bearing, @Nullable Chain chain) {}

    public record Tally(int inFavour, int against) {

        public static final Tally NONE = new Tally(0, 0);
    }

    private final DSLContext db;
    private final Links links;
    private final CleanResults results;
    private final Experiments experiments;
    private final RunReports reports;

    BeliefEvidence(DSLContext db, Links links, CleanResults results, Experiments experiments, RunReports reports) {
        this.db = db;
        this.links = links;
        this.results = results;
        this.experiments = experiments;
        this.reports = reports;
    }

    /** Oldest first. */
    public List<Piece> of(Belief belief) {
        return links.of(belief.entity()).stream()
                .filter(link -> link.to().equals(belief.entity()))
                .flatMap(link ->
                        Bearing.of(link.type())
                                .map(bearing -> new Piece(link, bearing, chainBehind(link.from())))
                                .stream())
                .toList();
    }

    /** Newest first. */
    public List<Experiment> testsOf(Belief belief) {
        return experiments
                .withIds(db.fetchValues(BELIEF_TESTS.EXPERIMENT_ID, BELIEF_TESTS.BELIEF_ID.eq(belief.id())))
                .stream()
                .sorted(Comparator.comparingInt(Experiment::number).reversed())
                .toList();
    }

    /** A retracted result counts for nothing, nor does the experiment that it speaks for. A belief with no evidence is left out. */
    public Map<UUID, Tally> tallies(List<Belief> beliefs) {
        var newestResult = DSL.select(CLEAN_RESULTS.ID)
                .from(CLEAN_RESULTS)
                .where(CLEAN_RESULTS.EXPERIMENT_ID.eq(EDGES.FROM_ID))
                .orderBy(CLEAN_RESULTS.CREATED_AT.desc())
                .limit(1);
        return db.select(
                        EDGES.TO_ID,
                        DSL.count().filterWhere(EDGES.TYPE.in(typesOf(Bearing.FOR))),
                        DSL.count().filterWhere(EDGES.TYPE.in(typesOf(Bearing.AGAINST))))
                .from(EDGES)
                .where(EDGES.TO_ID.in(beliefs.stream().map(Belief::id).toList()))
                .andNotExists(DSL.selectOne()
                        .from(RETRACTIONS)
                        .where(RETRACTIONS.CLEAN_RESULT_ID.in(EDGES.FROM_ID, DSL.field(newestResult))))
                .groupBy(EDGES.TO_ID)
                .fetchMap(row -> row.value1(), row -> new Tally(row.value2(), row.value3()));
    }

    private static List<String> typesOf(Bearing bearing) {
        return Arrays.stream(LinkType.values())
                .filter(type -> Bearing.of(type).equals(Optional.of(bearing)))
                .map(LinkType::code)
                .toList();
    }

    private @Nullable Chain chainBehind(Entity source) {
        Optional<CleanResult> result = switch (source.kind()) {
            case CLEAN_RESULT -> Optional.of(results.get(source.id()));
            case EXPERIMENT -> results.ofExperiment(source.id()).stream().findFirst();
            default -> Optional.empty();
        };
        return result.map(this::chainOf).orElse(null);
    }

    private Chain chainOf(CleanResult result) {
        UUID experimentId = result.source().experimentId();
        return Chain.of(
                result,
                experimentId == null ? null : experiments.get(experimentId),
                reports.behind(result).orElse(null),
                results.artifacts(result.id()));
    }
}

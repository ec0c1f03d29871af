package dev.sagan.knowledge;

import static dev.sagan.platform.schema.Tables.BELIEFS;
import static dev.sagan.platform.schema.Tables.BELIEF_TESTS;
import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.SETTLED_UPDATES;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.experiments.Experiments;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.SettledUpdatesRecord;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.RunReport;
import dev.sagan.results.RunReports;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.writeups.Confidence;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/**
 * Proposes an update for each accepted result whose experiment tests a belief. Only the owner's decisions are stored. What waits is
 * read from the records as they now are, so it follows a retraction, an edit, or a belief that is named late.
 */
@Service
public class BeliefUpdates {

    /**
     * The owner's word. What is left out is as proposed.
     *
     * @param baseVersion the version of the belief that they saw
     */
    public record Confirmation(
            @Nullable Bearing bearing,
            @Nullable BeliefStatus status,
            @Nullable Confidence confidence,
            @Nullable String note,
            @Nullable Integer baseVersion) {}

    private record Waiting(UUID beliefId, UUID resultId, UUID experimentId) {}

    private final DSLContext db;
    private final Transactions transactions;
    private final Beliefs beliefs;
    private final Links links;
    private final Experiments experiments;
    private final CleanResults results;
    private final RunReports reports;

    BeliefUpdates(
            DSLContext db,
            Transactions transactions,
            Beliefs beliefs,
            Links links,
            Experiments experiments,
            CleanResults results,
            RunReports reports) {
        this.db = db;
        this.transactions = transactions;
        this.beliefs = beliefs;
        this.links = links;
        this.experiments = experiments;
        this.results = results;
        this.reports = reports;
    }

    /** In the order in which the results were accepted. */
    public List<BeliefUpdate> pendingFor(UUID beliefId) {
        return waiting(BELIEFS.ID.eq(beliefId)).map(this::propose).toList();
    }

    /** For each belief, the one that has waited longest. What the others imply depends on it. */
    public List<BeliefUpdate> nextOfEach() {
        Set<UUID> seen = new HashSet<>();
        return waiting(DSL.noCondition())
                .filter(waiting -> seen.add(waiting.beliefId()))
                .map(this::propose)
                .toList();
    }

    /** The beliefs whose update from this result waits. */
    public List<Belief> waitingOn(UUID resultId) {
        return waiting(CLEAN_RESULTS.ID.eq(resultId))
                .map(waiting -> beliefs.get(waiting.beliefId()))
                .toList();
    }

    /** Moves the belief, and adds the result to its evidence. */
    public Belief confirm(UUID beliefId, UUID resultId, Confirmation word, Actor owner) {
        return transactions.call(() -> {
            BeliefUpdate update = settle(beliefId, resultId, true);
            Implication implied = update.implied();
            Bearing bearing = requireNonNullElse(word.bearing(), implied.bearing());
            BeliefStatus status = requireNonNullElse(word.status(), implied.status());
            Confidence confidence = requireNonNullElse(word.confidence(), implied.confidence());
            boolean asProposed =
                    bearing == implied.bearing() && status == implied.status() && confidence == implied.confidence();
            String reason = requireNonNullElse(
                    Texts.blankToNull(word.note()),
                    (asProposed ? "As the result of #" : "Otherwise than the result of #")
                            + update.experiment().number() + " implied.");
            Belief moved = beliefs.edit(
                    beliefId,
                    content -> content.standing(status, confidence),
                    new Beliefs.Edit(owner, reason, word.baseVersion(), resultId));
            links.add(new Entity(EntityKind.CLEAN_RESULT, resultId), bearing.linkType(), moved.entity(), null, owner);
            return moved;
        });
    }

    /** The belief stays as it is, and does not rest on the result. */
    public Belief dismiss(UUID beliefId, UUID resultId, Actor owner) {
        return transactions.call(() -> {
            BeliefUpdate update = settle(beliefId, resultId, false);
            beliefs.note(
                    update.belief(),
                    owner,
                    "Dismissed an update",
                    "Left as it was after the result of #" + update.experiment().number() + ".");
            return update.belief();
        });
    }

    private BeliefUpdate settle(UUID beliefId, UUID resultId, boolean confirmed) {
        // A retraction takes the same lock, so it either comes first or finds the link that it must flag.
        results.lock(resultId);
        Belief belief = beliefs.lock(beliefId);
        BeliefUpdate update = waiting(BELIEFS.ID.eq(beliefId).and(CLEAN_RESULTS.ID.eq(resultId)))
                .findFirst()
                .map(this::propose)
                .orElseThrow(() -> Refusal.conflict(
                        "wrong_status",
                        "No update of " + belief.marker()
                                + " waits on that result. It has been settled, or the result is no longer accepted."));
        db.executeInsert(new SettledUpdatesRecord()
                .setBeliefId(beliefId)
                .setCleanResultId(resultId)
                .setConfirmed(confirmed));
        return update;
    }

    private Stream<Waiting> waiting(Condition among) {
        return db
                .select(BELIEFS.ID, CLEAN_RESULTS.ID, CLEAN_RESULTS.EXPERIMENT_ID)
                .from(BELIEF_TESTS)
                .join(BELIEFS)
                .on(BELIEFS.ID.eq(BELIEF_TESTS.BELIEF_ID))
                .join(CLEAN_RESULTS)
                .on(CLEAN_RESULTS.EXPERIMENT_ID.eq(BELIEF_TESTS.EXPERIMENT_ID))
                .where(among, AcceptedResults.STANDING, Beliefs.IN_USE)
                .andNotExists(DSL.selectOne()
                        .from(SETTLED_UPDATES)
                        .where(
                                SETTLED_UPDATES.BELIEF_ID.eq(BELIEFS.ID),
                                SETTLED_UPDATES.CLEAN_RESULT_ID.eq(CLEAN_RESULTS.ID)))
                .orderBy(CLEAN_RESULTS.APPROVED_AT, BELIEFS.NUMBER)
                .fetch(row -> new Waiting(row.value1(), row.value2(), row.value3()))
                .stream();
    }

    private BeliefUpdate propose(Waiting waiting) {
        Belief belief = beliefs.get(waiting.beliefId());
        CleanResult result = results.get(waiting.resultId());
        RunReport report = reports.behind(result).orElse(null);
        Implication implied = Implication.of(
                Implication.Outcome.of(result, report),
                belief.status(),
                belief.content().confidence());
        return new BeliefUpdate(belief, experiments.get(waiting.experimentId()), result, report, implied);
    }
}

package dev.sagan.knowledge;

import static dev.sagan.platform.schema.Tables.BELIEF_TESTS;
import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.EDGES;
import static dev.sagan.platform.schema.Tables.INSIGHTS;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.database.Transactions;
import dev.sagan.platform.schema.tables.records.InsightsRecord;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.Timeline;
import dev.sagan.timeline.Trail;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Keeps what scans propose. Nothing is linked until the owner accepts it, and no pair is proposed twice. */
@Service
public class Insights {

    record Proposal(Entity from, LinkType type, Entity to, String why) {}

    private final DSLContext db;
    private final Transactions transactions;
    private final Links links;
    private final Timeline timeline;
    private final Changes changes;

    Insights(DSLContext db, Transactions transactions, Links links, Timeline timeline, Changes changes) {
        this.db = db;
        this.transactions = transactions;
        this.links = links;
        this.timeline = timeline;
        this.changes = changes;
    }

    /** Those that wait first, then the newest. With no status, all of them. */
    public List<Insight> list(Insight.@Nullable Status status, int limit, int offset) {
        return db.selectFrom(INSIGHTS)
                .where(status == null ? DSL.noCondition() : has(status))
                .orderBy(DSL.field(has(Insight.Status.PROPOSED)).desc(), INSIGHTS.CREATED_AT.desc())
                .limit(limit)
                .offset(offset)
                .fetch(Insights::read);
    }

    public List<Insight> waiting() {
        return list(Insight.Status.PROPOSED, Integer.MAX_VALUE, 0);
    }

    public Insight get(UUID id) {
        return db.fetchOptional(INSIGHTS, INSIGHTS.ID.eq(id))
                .map(Insights::read)
                .orElseThrow(() -> Refusal.notFound("There is no proposed link " + id + "."));
    }

    /** Makes the link, with the reason as its note. With no type, it has the one proposed. */
    public Insight accept(UUID id, @Nullable LinkType type, Actor owner) {
        return transactions.call(() -> {
            Insight accepted = settle(id, Insight.Status.ACCEPTED, requireNonNullElse(type, get(id).type()));
            links.add(accepted.from(), accepted.type(), accepted.to(), accepted.why(), owner);
            return accepted;
        });
    }

    public Insight dismiss(UUID id, Actor owner) {
        return transactions.call(() -> {
            Insight dismissed = settle(id, Insight.Status.DISMISSED, get(id).type());
            timeline.explain(
                    dismissed.from().kind(),
                    dismissed.from().id(),
                    owner,
                    Trail.LINKS_CHANGED,
                    "Dismissed a proposed link: " + dismissed.why());
            return dismissed;
        });
    }

    void propose(Proposal proposal, UUID scanId, @Nullable UUID agentRunId) {
        db.executeInsert(new InsightsRecord()
                .setId(UUID.randomUUID())
                .setFromKind(proposal.from().kind().code())
                .setFromId(proposal.from().id())
                .setToKind(proposal.to().kind().code())
                .setToId(proposal.to().id())
                .setType(proposal.type().code())
                .setWhy(Texts.storable(proposal.why()))
                .setScanId(scanId)
                .setAgentRunId(agentRunId)
                .setStatus(Insight.Status.PROPOSED.code()));
        changes.announce(proposal.from().id());
    }

    /** The pairs among these records that are linked, or have been proposed, or of which one tests the other. */
    Set<Set<UUID>> knownPairs(List<UUID> among) {
        return db.select(EDGES.FROM_ID, EDGES.TO_ID)
                .from(EDGES)
                .where(EDGES.FROM_ID.in(among), EDGES.TO_ID.in(among))
                .union(DSL.select(INSIGHTS.FROM_ID, INSIGHTS.TO_ID)
                        .from(INSIGHTS)
                        .where(INSIGHTS.FROM_ID.in(among), INSIGHTS.TO_ID.in(among)))
                .union(DSL.select(CLEAN_RESULTS.ID, BELIEF_TESTS.BELIEF_ID)
                        .from(CLEAN_RESULTS)
                        .join(BELIEF_TESTS)
                        .on(BELIEF_TESTS.EXPERIMENT_ID.eq(CLEAN_RESULTS.EXPERIMENT_ID))
                        .where(CLEAN_RESULTS.ID.in(among), BELIEF_TESTS.BELIEF_ID.in(among)))
                .fetchSet(row -> Set.of(row.value1(), row.value2()));
    }

    private Insight settle(UUID id, Insight.Status status, LinkType type) {
        Insight settled = db.update(INSIGHTS)
                .set(new InsightsRecord()
                        .setStatus(status.code())
                        .setType(type.code())
                        .setDecidedAt(Instant.now()))
                .where(INSIGHTS.ID.eq(id), has(Insight.Status.PROPOSED))
                .returning()
                .fetchOptional(Insights::read)
                .orElseThrow(() -> Refusal.conflict(
                        "wrong_status", "This link is " + get(id).status().code() + " already."));
        changes.announce(id);
        return settled;
    }

    private static Condition has(Insight.Status status) {
        return INSIGHTS.STATUS.eq(status.code());
    }

    private static Insight read(InsightsRecord row) {
        return new Insight(
                row.getId(),
                new Entity(Coded.parse(EntityKind.class, row.getFromKind()), row.getFromId()),
                Coded.parse(LinkType.class, row.getType()),
                new Entity(Coded.parse(EntityKind.class, row.getToKind()), row.getToId()),
                row.getWhy(),
                row.getAgentRunId(),
                Coded.parse(Insight.Status.class, row.getStatus()),
                row.getCreatedAt());
    }
}

package dev.sagan.results;

import static dev.sagan.platform.schema.Tables.PLAN_VERSIONS;
import static dev.sagan.platform.schema.Tables.SEALS;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.FollowUp;
import dev.sagan.experiments.FollowUps;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Seals;
import dev.sagan.timeline.Entity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Experiments that took a result's outputs as inputs, were queued from it, or mention it in their plan. */
@Component
class CitingExperiments implements CitationSource {
    private final DSLContext db;
    private final Seals seals;
    private final PlanVersions plans;
    private final FollowUps followUps;

    CitingExperiments(DSLContext db, Seals seals, PlanVersions plans, FollowUps followUps) {
        this.db = db;
        this.seals = seals;
        this.plans = plans;
        this.followUps = followUps;
    }

    @Override
    public List<Citation> citing(Cited cited, @Nullable UUID only) {
        // The closest tie names the citation.
        Map<UUID, String> found = new LinkedHashMap<>();
        Experiment experiment = cited.experiment();
        if (experiment != null) {
            takingOutputs(cited, experiment, only)
                    .forEach(id -> found.putIfAbsent(id, "It takes as inputs the outputs behind"));
            followUps.ofParent(experiment.id()).stream()
                    .map(FollowUp::child)
                    .filter(child -> (only == null || child.id().equals(only)) && cited.wasNewestAt(child.createdAt()))
                    .forEach(child -> found.putIfAbsent(child.id(), "It is a follow-up of"));
        }
        mentioning(cited, only).forEach(id -> found.putIfAbsent(id, "Its plan mentions"));
        found.remove(cited.result().source().experimentId());
        return found.entrySet().stream()
                .map(citing -> new Citation(Entity.experiment(citing.getKey()), citing.getValue()))
                .toList();
    }

    private Stream<UUID> takingOutputs(Cited cited, Experiment experiment, @Nullable UUID only) {
        String address = "#" + experiment.number() + "/";
        return db
                .fetchValues(
                        SEALS.ID,
                        SEALS.DOCUMENT
                                .contains(address)
                                .and(only == null ? DSL.noCondition() : SEALS.EXPERIMENT_ID.eq(only)))
                .stream()
                .map(seals::get)
                .filter(seal -> cited.wasNewestAt(seal.createdAt()))
                .filter(seal -> seal.approvedAt() != null
                        || seals.latest(seal.experimentId()).orElseThrow().id().equals(seal.id()))
                .filter(seal -> seal.plan().inputs().keySet().stream().anyMatch(input -> input.startsWith(address)))
                .map(Seal::experimentId);
    }

    private Stream<UUID> mentioning(Cited cited, @Nullable UUID only) {
        Condition among = only == null ? DSL.noCondition() : PLAN_VERSIONS.EXPERIMENT_ID.eq(only);
        return plans
                .latestOf(Set.copyOf(db.fetchValues(
                        PLAN_VERSIONS.EXPERIMENT_ID, among.and(cited.mayBeMentionedIn(PLAN_VERSIONS.MARKDOWN)))))
                .entrySet()
                .stream()
                .filter(plan -> cited.isMentionedIn(
                        plan.getValue().markdown(), plan.getValue().createdAt()))
                .map(Map.Entry::getKey);
    }
}

package dev.sagan.knowledge;

import static dev.sagan.platform.schema.Tables.BELIEFS;
import static dev.sagan.platform.schema.Tables.BELIEF_VERSIONS;

import dev.sagan.results.Citation;
import dev.sagan.results.CitationSource;
import dev.sagan.results.Cited;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Beliefs that have a result, or its experiment, among their evidence, derive from it, or mention it. */
@Component
class CitingBeliefs implements CitationSource {

    private final DSLContext db;
    private final Links links;

    CitingBeliefs(DSLContext db, Links links) {
        this.db = db;
        this.links = links;
    }

    @Override
    public List<Citation> citing(Cited cited, @Nullable UUID only) {
        Map<UUID, String> found = new LinkedHashMap<>();
        for (Link link : linksOf(cited)) {
            if (link.to().kind() == EntityKind.BELIEF && Bearing.of(link.type()).isPresent()) {
                found.putIfAbsent(link.to().id(), "This belief rests on");
            } else if (link.from().kind() == EntityKind.BELIEF
                    && (link.type() == LinkType.DERIVES_FROM || link.type() == LinkType.CITES)) {
                found.putIfAbsent(link.from().id(), "This belief " + link.type().forward());
            }
        }
        Condition mayMention =
                DSL.or(BeliefRows.texts().stream().map(cited::mayBeMentionedIn).toList());
        return db
                .selectFrom(BELIEFS)
                .where(only == null ? DSL.noCondition() : BELIEFS.ID.eq(only), Beliefs.IN_USE)
                .and(BELIEFS.ID.in(found.keySet()).or(mayMention))
                .orderBy(BELIEFS.NUMBER)
                .fetch(BeliefRows::read)
                .stream()
                .filter(belief -> found.containsKey(belief.id()) || mentions(belief, cited))
                .map(belief -> new Citation(belief.entity(), found.getOrDefault(belief.id(), "This belief mentions")))
                .toList();
    }

    private List<Link> linksOf(Cited cited) {
        return Stream.concat(
                        links
                                .of(new Entity(
                                        EntityKind.CLEAN_RESULT, cited.result().id()))
                                .stream(),
                        Optional.ofNullable(cited.experiment()).stream()
                                .flatMap(experiment -> links.of(Entity.experiment(experiment.id())).stream())
                                .filter(link -> cited.wasNewestAt(link.createdAt())))
                .toList();
    }

    /** A mention dates from the version that brought it in, whatever was edited afterwards. */
    private boolean mentions(Belief belief, Cited cited) {
        return db
                .selectFrom(BELIEF_VERSIONS)
                .where(BELIEF_VERSIONS.BELIEF_ID.eq(belief.id()))
                .orderBy(BELIEF_VERSIONS.VERSION.desc())
                .fetch(BeliefRows::read)
                .stream()
                .takeWhile(version -> cited.isMentionedIn(version.content().markdown(), Instant.MIN))
                .anyMatch(version -> cited.isMentionedIn(version.content().markdown(), version.createdAt()));
    }
}

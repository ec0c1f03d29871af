package dev.sagan.web.knowledge;

import dev.sagan.inbox.Labels;
import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.BeliefEvidence;
import dev.sagan.knowledge.BeliefUpdates;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.literature.Library;
import dev.sagan.results.Citations;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.discussion.Discussions;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Gathers what a belief's page shows. */
@Component
class BeliefPages {

    private static final int MOST_PAPERS = 6;

    private final Beliefs beliefs;
    private final BeliefUpdates updates;
    private final BeliefEvidence evidence;
    private final Citations citations;
    private final Library library;
    private final Labels labels;
    private final ConnectionPanels connections;
    private final Discussions discussions;

    BeliefPages(
            Beliefs beliefs,
            BeliefUpdates updates,
            BeliefEvidence evidence,
            Citations citations,
            Library library,
            Labels labels,
            ConnectionPanels connections,
            Discussions discussions) {
        this.beliefs = beliefs;
        this.updates = updates;
        this.evidence = evidence;
        this.citations = citations;
        this.library = library;
        this.labels = labels;
        this.connections = connections;
        this.discussions = discussions;
    }

    BeliefPage read(UUID id) {
        Belief belief = beliefs.get(id);
        UUID projectId = belief.content().projectId();
        List<BeliefEvidence.Piece> pieces = evidence.of(belief);
        return new BeliefPage(
                belief,
                projectId == null ? null : labels.of(new Entity(EntityKind.PROJECT, projectId)),
                updates.pendingFor(id),
                citations.flagsOn(id),
                pieces.stream()
                        .flatMap(piece ->
                                labels
                                        .find(piece.link().from())
                                        .map(label -> new BeliefPage.Evidence(piece, label))
                                        .stream())
                        .toList(),
                evidence.testsOf(belief),
                library.bearingOn(id, MOST_PAPERS),
                BeliefPage.Change.of(beliefs.history(id)),
                connections
                        .read(belief.entity())
                        .without(pieces.stream().map(piece -> piece.link().id()).collect(Collectors.toSet())),
                discussions.read(belief.entity(), belief.href()));
    }
}

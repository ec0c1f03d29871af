package dev.sagan.web.knowledge;

import dev.sagan.inbox.Labels;
import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.BeliefEvidence;
import dev.sagan.knowledge.BeliefUpdates;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.projects.Projects;
import dev.sagan.results.Citations;
import dev.sagan.web.discussion.Discussions;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Gathers what a belief's page shows. */
@Component
class BeliefPages {

    private final Beliefs beliefs;
    private final BeliefUpdates updates;
    private final BeliefEvidence evidence;
    private final Citations citations;
    private final Projects projects;
    private final Labels labels;
    private final ConnectionPanels connections;
    private final Discussions discussions;

    BeliefPages(
            Beliefs beliefs,
            BeliefUpdates updates,
            BeliefEvidence evidence,
            Citations citations,
            Projects projects,
            Labels labels,
            ConnectionPanels connections,
            Discussions discussions) {
        this.beliefs = beliefs;
        this.updates = updates;
        this.evidence = evidence;
        this.citations = citations;
        this.projects = projects;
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
                projectId == null ? null : projects.get(projectId),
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
                BeliefPage.Change.of(beliefs.history(id)),
                connections
                        .read(belief.entity())
                        .without(pieces.stream().map(piece -> piece.link().id()).collect(Collectors.toSet())),
                discussions.read(belief.entity(), belief.href()));
    }
}

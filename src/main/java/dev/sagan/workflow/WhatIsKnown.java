package dev.sagan.workflow;

import static java.util.stream.Collectors.joining;

import dev.sagan.agents.Material;
import dev.sagan.experiments.Experiment;
import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.search.Alike;
import dev.sagan.search.EarlierExperiments;
import dev.sagan.search.Filter;
import dev.sagan.search.Found;
import dev.sagan.search.Likeness;
import dev.sagan.timeline.EntityKind;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** What the search finds on an idea's subject, a line for each record, for its planner. */
@Component
class WhatIsKnown {
    private static final int MOST_OF_A_KIND = 5;
    private static final int MOST_COMPARED = 50;

    private final EarlierExperiments earlier;
    private final Likeness likeness;
    private final Beliefs beliefs;

    WhatIsKnown(EarlierExperiments earlier, Likeness likeness, Beliefs beliefs) {
        this.beliefs = beliefs;
        this.earlier = earlier;
        this.likeness = likeness;
    }

    List<Material> about(Experiment idea) {
        return Stream.of(
                        Optional.ofNullable(idea.details().beliefId())
                                .map(beliefs::get)
                                .map(WhatIsKnown::tested),
                        listing(
                                "Similar experiments of all projects, and what each found",
                                earlier.like(idea.title(), idea.details().idea(), idea.id())),
                        listing(
                                "The owner's beliefs on this subject",
                                alike(idea, Filter.of(EntityKind.BELIEF), MOST_OF_A_KIND)),
                        listing(
                                "Papers on this subject in the owner's library",
                                alike(idea, Filter.of(EntityKind.LIT_ITEM), MOST_OF_A_KIND)))
                .flatMap(Optional::stream)
                .toList();
    }

    /** Of its own project, the most alike first. */
    Stream<UUID> siblingsWithAResult(Experiment idea) {
        UUID project = idea.details().projectId();
        if (project == null) {
            return Stream.empty();
        }
        return alike(idea, Filter.of(EntityKind.EXPERIMENT).inProject(project), MOST_COMPARED).stream()
                .map(Alike::found)
                .filter(found -> found.finding() != null)
                .map(Found::id);
    }

    private static Material tested(Belief belief) {
        return new Material(
                "The belief that this experiment tests, which its main prediction should state: " + belief.marker(),
                belief.content().markdown());
    }

    private List<Alike> alike(Experiment idea, Filter filter, int limit) {
        return likeness.rank(idea.title(), idea.details().idea(), filter, limit).stream()
                .filter(alike -> alike.score() >= Likeness.RELATED)
                .toList();
    }

    private static Optional<Material> listing(String label, List<Alike> records) {
        return records.isEmpty()
                ? Optional.empty()
                : Optional.of(new Material(
                        label,
                        records.stream().map(Alike::found).map(Found::line).collect(joining("\n"))));
    }
}

package dev.sagan.sharing;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.BeliefStatus;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.narratives.Narrative;
import dev.sagan.narratives.Narratives;
import dev.sagan.platform.Texts;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.results.Citations;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** What others see of a project, on its public page too: only what the owner wrote or marked for them. */
@Component
class ProjectViews {
    private final Projects projects;
    private final Narratives narratives;
    private final Beliefs beliefs;
    private final Citations citations;

    ProjectViews(Projects projects, Narratives narratives, Beliefs beliefs, Citations citations) {
        this.projects = projects;
        this.narratives = narratives;
        this.beliefs = beliefs;
        this.citations = citations;
    }

    GuestView project(UUID id) {
        Project project = projects.get(id);
        Optional<Narrative> published = narratives.publishedOf(id);
        List<GuestView.Part> parts = new ArrayList<>();
        parts.add(new GuestView.Part("Summary", requireNonNullElse(project.summaryMd(), "")));
        published.ifPresent(
                narrative -> parts.add(new GuestView.Part(narrative.text().title(), bodyOf(narrative))));
        parts.add(new GuestView.Part("Beliefs", publicBeliefs(id)));
        Instant updatedAt = published
                .map(Narrative::updatedAt)
                .filter(project.updatedAt()::isBefore)
                .orElse(project.updatedAt());
        return new GuestView(
                new Entity(EntityKind.PROJECT, id),
                "Project",
                project.title(),
                project.status().code(),
                parts,
                updatedAt);
    }

    GuestView narrative(UUID id) {
        Narrative narrative = narratives.get(id);
        return new GuestView(
                narrative.entity(),
                "Narrative",
                narrative.text().title(),
                narrative.status().code(),
                List.of(new GuestView.Part("Text", bodyOf(narrative))),
                narrative.updatedAt());
    }

    GuestView belief(UUID id) {
        Belief belief = beliefs.get(id);
        return new GuestView(
                belief.entity(),
                "Belief " + belief.marker(),
                belief.title(),
                standingOf(belief),
                belief.content().parts().entrySet().stream()
                        .map(part -> new GuestView.Part(part.getKey().heading(), part.getValue()))
                        .toList(),
                belief.updatedAt());
    }

    /** Readers learn of a retraction, but not of the result or the reason, which were not shared with them. */
    private String bodyOf(Narrative narrative) {
        String warning = citations.flagsOn(narrative.id()).isEmpty()
                ? ""
                : "> **A result that this text cites has been retracted.**\n\n";
        return warning + narrative.text().belowTitle();
    }

    private String standingOf(Belief belief) {
        return belief.content().standing()
                + (citations.flagsOn(belief.id()).isEmpty() ? "" : "; it cites a result that has been retracted");
    }

    private String publicBeliefs(UUID projectId) {
        return beliefs.list(new Beliefs.Filter(Set.of(), projectId), Integer.MAX_VALUE, 0).stream()
                .filter(belief -> belief.content().isPublic() && belief.status() != BeliefStatus.ARCHIVED)
                .map(belief -> "- " + Texts.inMarkdown(belief.title()) + " (" + standingOf(belief) + ")")
                .collect(Collectors.joining("\n"));
    }
}

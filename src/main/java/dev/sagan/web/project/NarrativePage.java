package dev.sagan.web.project;

import dev.sagan.literature.CitedPaper;
import dev.sagan.narratives.Narrative;
import dev.sagan.projects.Project;
import dev.sagan.results.Citations;
import dev.sagan.timeline.Entity;
import dev.sagan.web.discussion.Discussion;
import dev.sagan.web.page.Icon;
import dev.sagan.web.page.LinkedPage;
import dev.sagan.web.page.State;
import java.util.List;

/** {@code siblings} are all of the project's narratives. */
public record NarrativePage(
        Narrative narrative,
        Project project,
        boolean projectIsPublic,
        List<Narrative> siblings,
        List<Citations.Flag> flags,
        List<CitedPaper> citedPapers,
        Discussion discussion)
        implements LinkedPage {

    @Override
    public Entity subject() {
        return narrative.entity();
    }

    public static State state(Narrative narrative) {
        return switch (narrative.status()) {
            case DRAFT -> State.plain(Icon.ABSENT, "Draft");
            case PUBLISHED -> State.plain(Icon.OK, "Published");
            case ARCHIVED -> State.plain(Icon.STOP, "Archived");
        };
    }

    public List<Narrative> nextDrafts() {
        return siblings.stream()
                .filter(other -> other.status() == Narrative.Status.DRAFT
                        && narrative.entity().equals(other.generatedFrom()))
                .toList();
    }

    /** What the owner should know before pressing Publish. */
    public String effectOfPublishing() {
        String replaced = siblings.stream()
                .filter(Narrative::isPublished)
                .map(other -> " \"" + other.text().title() + "\" is then archived.")
                .findFirst()
                .orElse("");
        return (projectIsPublic
                        ? "Anybody with the project's public link can then read it."
                        : "It then leads the project's page, for you and its guests.")
                + replaced;
    }
}

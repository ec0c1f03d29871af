package dev.sagan.web.ideation;

import dev.sagan.ideation.IdeaCard;
import dev.sagan.inbox.Label;
import dev.sagan.knowledge.Belief;
import dev.sagan.literature.CitedPaper;
import dev.sagan.projects.Project;
import dev.sagan.timeline.Entity;
import dev.sagan.web.discussion.Discussion;
import dev.sagan.web.page.LinkedPage;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A card, and the form that files it.
 *
 * @param filedAs null until the card is promoted
 * @param agentProblem why the planner cannot start now
 */
public record IdeaCardPage(
        IdeaCard card,
        Label source,
        @Nullable Label filedAs,
        Form form,
        List<Project> projects,
        List<Belief> beliefs,
        @Nullable String agentProblem,
        List<CitedPaper> citedPapers,
        Discussion discussion)
        implements LinkedPage {

    @Override
    public Entity subject() {
        return card.entity();
    }

    public enum Action {
        EXPERIMENT,
        START,
        TASK,
        SAVE
    }

    public record Form(
            String title,
            String body,
            @Nullable UUID project,
            @Nullable UUID belief) {}
}

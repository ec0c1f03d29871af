package dev.sagan.web.ideation;

import dev.sagan.ideation.IdeaCard;
import dev.sagan.inbox.Label;
import dev.sagan.knowledge.Belief;
import dev.sagan.projects.Project;
import dev.sagan.web.discussion.Discussion;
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
        Discussion discussion) {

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

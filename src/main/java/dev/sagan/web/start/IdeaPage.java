package dev.sagan.web.start;

import dev.sagan.experiments.Details;
import dev.sagan.knowledge.Belief;
import dev.sagan.projects.Project;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** {@code agentProblem} says why the planner cannot start now. */
public record IdeaPage(
        Form form,
        List<Project> projects,
        List<Belief> beliefs,
        @Nullable String agentProblem) {
    public record Form(
            String title,
            String body,
            @Nullable UUID project,
            Details.@Nullable Kind kind,
            @Nullable UUID belief) {}
}

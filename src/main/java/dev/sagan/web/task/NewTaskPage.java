package dev.sagan.web.task;

import dev.sagan.projects.Project;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** {@code agentProblem} says why no agent can start now. */
public record NewTaskPage(
        Form form, List<Project> projects, @Nullable String agentProblem) {
    public record Form(String title, String body, @Nullable UUID project, String role) {}
}

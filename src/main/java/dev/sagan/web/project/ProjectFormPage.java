package dev.sagan.web.project;

import dev.sagan.projects.Project;
import dev.sagan.projects.ProjectStatus;
import org.jspecify.annotations.Nullable;

/** {@code project} is null for a new one. */
public record ProjectFormPage(@Nullable Project project, Form form) {
    public record Form(
            String title,
            String summary,
            @Nullable ProjectStatus status,
            @Nullable Boolean review) {}
}

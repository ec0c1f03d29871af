package dev.sagan.web.project;

import dev.sagan.narratives.Narrative;
import dev.sagan.projects.Project;
import org.jspecify.annotations.Nullable;

/** {@code stored} is null for a new one. */
public record NarrativeFormPage(Project project, @Nullable Narrative stored, Form form) {
    public record Form(String title, String text) {}
}

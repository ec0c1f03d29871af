package dev.sagan.web.experiment;

import dev.sagan.experiments.Experiment;
import dev.sagan.projects.ReviewDepth;
import org.jspecify.annotations.Nullable;

public record IdeaEditPage(Experiment experiment, Form form) {
    /** With no {@code depth}, the project's holds. */
    public record Form(String title, String body, @Nullable ReviewDepth depth) {}
}

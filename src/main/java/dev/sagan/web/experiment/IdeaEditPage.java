package dev.sagan.web.experiment;

import dev.sagan.experiments.Experiment;
import dev.sagan.knowledge.Belief;
import dev.sagan.projects.ReviewDepth;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

public record IdeaEditPage(Experiment experiment, Form form, List<Belief> beliefs) {
    /** With no {@code depth}, the project's holds. */
    public record Form(
            String title,
            String body,
            @Nullable ReviewDepth depth,
            @Nullable UUID belief) {}
}

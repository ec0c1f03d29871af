package dev.sagan.web.experiment;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Route;
import dev.sagan.projects.Project;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

public record RevisePage(Experiment experiment, Form form, List<Project> projects) {
    public record Form(
            String plan,
            @Nullable Route route,
            @Nullable UUID project,
            @Nullable Integer attempt) {}
}

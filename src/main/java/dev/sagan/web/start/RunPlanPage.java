package dev.sagan.web.start;

import dev.sagan.projects.Project;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

public record RunPlanPage(Form form, List<Project> projects) {
    public record Form(@Nullable UUID project, String folder, String plan) {}
}

package dev.sagan.web.start;

import dev.sagan.knowledge.Belief;
import dev.sagan.projects.Project;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

public record RunPlanPage(Form form, List<Project> projects, List<Belief> beliefs) {
    public static final String SHORTEST_PLAN = """
            ## Goal
            What the experiment is to find out.

            ```compute
            command: python train.py
            outputs: [results/scores.csv]
            ```
            """;

    public record Form(
            @Nullable UUID project,
            String folder,
            String plan,
            @Nullable UUID belief) {}
}

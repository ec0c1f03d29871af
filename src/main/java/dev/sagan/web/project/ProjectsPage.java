package dev.sagan.web.project;

import dev.sagan.projects.Project;
import java.math.BigDecimal;
import java.util.List;

public record ProjectsPage(List<Row> rows) {
    public record Row(Project project, int experiments, BigDecimal spentUsd) {}
}

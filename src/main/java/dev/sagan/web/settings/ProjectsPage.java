package dev.sagan.web.settings;

import dev.sagan.projects.Project;
import java.util.List;

public record ProjectsPage(List<Project> projects) {}

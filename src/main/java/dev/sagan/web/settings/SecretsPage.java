package dev.sagan.web.settings;

import dev.sagan.projects.NamedSecret;
import dev.sagan.projects.Project;
import java.util.List;

/** {@code name} is what was typed into a form that was refused. A value is never sent back. */
public record SecretsPage(List<NamedSecret> secrets, List<Project> projects, String name) {}

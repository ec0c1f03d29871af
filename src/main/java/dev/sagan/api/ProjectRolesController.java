package dev.sagan.api;

import dev.sagan.agents.ProjectRoles;
import dev.sagan.projects.Projects;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Set-up")
class ProjectRolesController {
    private final Projects projects;
    private final ProjectRoles roles;

    ProjectRolesController(Projects projects, ProjectRoles roles) {
        this.projects = projects;
        this.roles = roles;
    }

    @GetMapping("/api/projects/{id}/roles")
    @Operation(summary = "The roles in force on a project's base branch, each with any mistake in its file")
    ProjectRoleJson.RoleList listProjectRoles(@PathVariable UUID id) {
        return new ProjectRoleJson.RoleList(roles.of(projects.get(id)).stream()
                .map(ProjectRoleJson.RoleView::of)
                .toList());
    }
}

package dev.sagan.reviews;

import static java.util.Objects.requireNonNull;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.Persona;
import dev.sagan.agents.ProjectRole;
import dev.sagan.agents.ProjectRoles;
import dev.sagan.agents.Provider;
import dev.sagan.agents.Workspace;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.NewEvent;
import dev.sagan.timeline.Timeline;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What a project's own role files mean for its reviews. */
@Component
class ProjectReviewers {
    private final Projects projects;
    private final ProjectRoles roles;
    private final Timeline timeline;

    ProjectReviewers(Projects projects, ProjectRoles roles, Timeline timeline) {
        this.projects = projects;
        this.roles = roles;
        this.timeline = timeline;
    }

    /** A seat for one of the project's roles, and the program that its file asks for. */
    record Added(Concern concern, @Nullable Provider provider) {}

    /** One whose file is wrong is seated too: its run fails with the mistake, so it shows as absent. */
    List<Added> seatsIn(Review review, AgentRun author) {
        Entity scope = author.scope();
        List<ProjectRole> inForce = rolesOf(review.brief());
        // Nobody can tell which review these were meant for.
        inForce.stream()
                .filter(role -> role.persona() == null)
                .forEach(role -> timeline.append(
                        scope.kind(), scope.id(), NewEvent.of(EventType.NOTE, Actor.SYSTEM, role.problem())));
        return inForce.stream()
                .filter(role ->
                        review.subject().lenses(author.role()).stream().anyMatch(lens -> role.extendsRole(lens.role())))
                .map(role -> new Added(
                        new Concern.OfProject(requireNonNull(role.persona())),
                        role.definition() == null ? null : role.definition().provider()))
                .toList();
    }

    /** A reviewer has the commit alone, unless it has MCP servers, which need the project's hosts and folders. */
    Workspace workspace(Brief brief, Persona persona) {
        boolean hasServers = rolesOf(brief).stream()
                .anyMatch(role -> persona.equals(role.persona())
                        && role.definition() != null
                        && !role.definition().mcpServers().isEmpty());
        if (!hasServers) {
            return Workspace.toRead(brief.projectId(), brief.commit());
        }
        ProjectSettings settings = projects.get(brief.projectId()).settings();
        return new Workspace(
                brief.projectId(), brief.commit(), null, null, settings.readOnlyFolders(), settings.allowedHosts());
    }

    private List<ProjectRole> rolesOf(Brief brief) {
        try {
            return roles.of(projects.get(brief.projectId()));
        } catch (Refusal repositoryIsGone) {
            // Each seat's run fails with the same message, where the owner sees it.
            return List.of();
        }
    }
}

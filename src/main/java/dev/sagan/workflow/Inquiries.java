package dev.sagan.workflow;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.AgentRequest;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.Material;
import dev.sagan.agents.ProjectRoles;
import dev.sagan.agents.Provider;
import dev.sagan.agents.Role;
import dev.sagan.agents.Workspace;
import dev.sagan.platform.database.Transactions;
import dev.sagan.projects.Project;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.todos.RequestedRuns;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Questions to an agent that can only read. Asking moves nothing, so it may be done in any state. */
@Service
public class Inquiries {
    private final Transactions transactions;
    private final AgentRuns agentRuns;
    private final RequestedRuns requested;
    private final AgentCalls agents;
    private final ProjectRoles roles;
    private final Scopes scopes;

    Inquiries(
            Transactions transactions,
            AgentRuns agentRuns,
            RequestedRuns requested,
            AgentCalls agents,
            ProjectRoles roles,
            Scopes scopes) {
        this.transactions = transactions;
        this.agentRuns = agentRuns;
        this.requested = requested;
        this.agents = agents;
        this.roles = roles;
        this.scopes = scopes;
    }

    /** About a task, an experiment or a project; with none, about the request's project. Returns the run. */
    public UUID ask(@Nullable Entity about, RunRequest request) {
        String question = request.requireText();
        Project project = agents.requireReady(scopes.project(about, request.projectId()));
        Entity scope = requireNonNullElse(about, new Entity(EntityKind.PROJECT, project.id()));
        AgentRequest run = request(
                scope,
                project,
                request.role(),
                "Answer the question.",
                List.of(new Material("The question", question)),
                null);
        return transactions.call(() -> {
            UUID runId = agentRuns.request(run);
            requested.add(runId, null, question);
            return runId;
        });
    }

    /** For a thread or a chat, which shows the answer itself. Returns the run. */
    public UUID discuss(
            Entity scope, UUID projectId, String task, List<Material> material, @Nullable Provider provider) {
        return agentRuns.request(
                request(scope, agents.requireReady(scopes.project(scope, projectId)), null, task, material, provider));
    }

    private AgentRequest request(
            Entity scope,
            Project project,
            @Nullable String role,
            String task,
            List<Material> asked,
            @Nullable Provider provider) {
        List<Material> material = new ArrayList<>(scopes.describe(scope));
        material.addAll(asked);
        var workspace = new Workspace(
                project.id(),
                scopes.commit(scope, project),
                null,
                null,
                project.settings().readOnlyFolders(),
                List.of());
        return new AgentRequest(
                UUID.randomUUID().toString(),
                roles.resolve(project, Role.ANSWERER, role),
                scope,
                task,
                material,
                workspace,
                provider,
                true);
    }
}

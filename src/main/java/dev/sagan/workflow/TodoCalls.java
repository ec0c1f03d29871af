package dev.sagan.workflow;

import dev.sagan.agents.AgentRequest;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.Material;
import dev.sagan.agents.Persona;
import dev.sagan.agents.ProjectRoles;
import dev.sagan.agents.Role;
import dev.sagan.agents.Workspace;
import dev.sagan.deliveries.Deliveries;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Branches;
import dev.sagan.projects.GitRepository;
import dev.sagan.projects.Project;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.timeline.Actor;
import dev.sagan.todos.Assignment;
import dev.sagan.todos.Phase;
import dev.sagan.todos.RequestedRuns;
import dev.sagan.todos.Todo;
import dev.sagan.todos.Todos;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Sets an agent to work on a task, and says what it is told. The caller holds the task's lock. */
@Component
class TodoCalls {
    private final TodoMover mover;
    private final Todos todos;
    private final AgentRuns agentRuns;
    private final RequestedRuns requested;
    private final AgentCalls agents;
    private final ProjectRoles roles;
    private final Scopes scopes;
    private final Deliveries deliveries;

    TodoCalls(
            TodoMover mover,
            Todos todos,
            AgentRuns agentRuns,
            RequestedRuns requested,
            AgentCalls agents,
            ProjectRoles roles,
            Scopes scopes,
            Deliveries deliveries) {
        this.mover = mover;
        this.todos = todos;
        this.agentRuns = agentRuns;
        this.requested = requested;
        this.agents = agents;
        this.roles = roles;
        this.scopes = scopes;
        this.deliveries = deliveries;
    }

    /** For planning or implementing. Returns the run. */
    UUID send(Todo locked, Assignment assignment, Actor actor, String why) {
        Project project = agents.requireReady(scopes.project(locked.entity(), null));
        boolean planning = assignment.phase() == Phase.PLANNING;
        Persona persona = roles.resolve(project, planning ? Role.WORK_PLANNER : Role.ENGINEER, assignment.role());
        Todo todo = mover.assign(locked, assignment, actor, why);
        Todo.Commits commits = startingPoint(todo, project);
        ProjectSettings settings = project.settings();
        if (!planning) {
            todos.setCommits(todo.id(), commits);
        }
        UUID runId = agentRuns.request(new AgentRequest(
                todo.id() + "/" + todo.progress().attempt(),
                persona,
                assignment.scope(),
                (planning ? "Plan the change to the code for task " : "Make the change for task ") + todo.marker()
                        + ".",
                material(todo, assignment, settings),
                new Workspace(
                        project.id(),
                        commits.head(),
                        planning ? null : todo.branchName(),
                        settings.setupCommand(),
                        settings.readOnlyFolders(),
                        settings.allowedHosts()),
                null,
                true));
        requested.add(
                runId,
                todo.id(),
                assignment.requests().isEmpty()
                        ? todo.details().wholeText()
                        : assignment.requests().getLast());
        return runId;
    }

    /** Work goes on from the branch, with whatever the owner has added to it, until the base branch holds it all. */
    private static Todo.Commits startingPoint(Todo todo, Project project) {
        String base = project.baseCommit();
        Todo.Commits earlier = todo.commits();
        if (earlier == null) {
            return new Todo.Commits(base, base);
        }
        GitRepository repository = project.repository();
        Branches branches = new Branches(repository);
        String head = branches.tip(todo.branchName()).orElse(earlier.head());
        boolean tryingItOut = branches.checkedOut().equals(Optional.of(todo.branchName()));
        if (tryingItOut) {
            throw Refusal.conflict(
                    "branch_checked_out",
                    todo.branchName() + " is checked out in " + repository.folder()
                            + ", so new commits could not be saved to it. Check out another branch first.");
        }
        return repository.isAncestor(head, base)
                ? new Todo.Commits(base, base)
                : new Todo.Commits(earlier.base(), head);
    }

    private List<Material> material(Todo todo, Assignment assignment, ProjectSettings settings) {
        List<Material> material =
                new ArrayList<>(List.of(new Material("The task", todo.details().wholeText())));
        Scopes.linked(todo.details()).ifPresent(record -> material.addAll(scopes.describe(record)));
        Todo.ProposedPlan plan = todo.plan();
        if (plan != null && assignment.phase() == Phase.PLANNING) {
            material.add(new Material("The last plan", plan.markdown()));
        } else if (plan != null && plan.approved()) {
            material.add(new Material("The approved plan", plan.markdown()));
        }
        deliveries.latest(todo.id()).ifPresent(last -> material.add(new Material("The last report", last.report())));
        if (settings.checkCommand() != null) {
            material.add(new Material("The project's check command", settings.checkCommand()));
        }
        if (!assignment.requests().isEmpty()) {
            material.add(new Material(
                    "What the owner has added, oldest first", String.join("\n\n---\n\n", assignment.requests())));
        }
        if (assignment.feedback() != null) {
            material.add(new Material("What to address this time", assignment.feedback()));
        }
        return material;
    }
}

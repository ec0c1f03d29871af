package dev.sagan.workflow;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.agents.AgentRequest;
import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.Material;
import dev.sagan.agents.Persona;
import dev.sagan.agents.Preflight;
import dev.sagan.agents.Role;
import dev.sagan.agents.RunFailure;
import dev.sagan.agents.Workspace;
import dev.sagan.compute.Backends;
import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.ChangeRequests;
import dev.sagan.experiments.Clarifications;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.PlanVersion;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.experiments.Question;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Entity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** What each role is told. An experiment has one agent run for each attempt, so asking twice starts nothing twice. */
@Component
class AgentCalls {
    private final AgentRuns agentRuns;
    private final Preflight preflight;
    private final Projects projects;
    private final PlanVersions plans;
    private final Clarifications clarifications;
    private final Backends backends;
    private final RelatedWork related;
    private final ChangeRequests changeRequests;

    AgentCalls(
            AgentRuns agentRuns,
            Preflight preflight,
            Projects projects,
            PlanVersions plans,
            Clarifications clarifications,
            Backends backends,
            RelatedWork related,
            ChangeRequests changeRequests) {
        this.agentRuns = agentRuns;
        this.preflight = preflight;
        this.projects = projects;
        this.plans = plans;
        this.clarifications = clarifications;
        this.backends = backends;
        this.related = related;
        this.changeRequests = changeRequests;
    }

    Project projectOf(Experiment experiment) {
        UUID projectId = experiment.details().projectId();
        if (projectId == null) {
            throw Refusal.conflict(
                    "project_required",
                    "#" + experiment.number() + " has no project, so it has no code to work on. Give it one first.");
        }
        return projects.get(projectId);
    }

    /** Refuses, with the fix, unless an agent could work on the experiment now. */
    Project requireReady(Experiment experiment) {
        Project project = projectOf(experiment);
        preflight.require(project, experiment.details().kind() != Details.Kind.SURVEY);
        return project;
    }

    /** A run that commits checks the repository for itself, before its first call. */
    Project requireReady(Project project) {
        preflight.require(project, false);
        return project;
    }

    /** The run of the experiment's current attempt. */
    Optional<AgentRun> current(Experiment experiment) {
        return agentRuns.byKey(key(experiment));
    }

    <T> T answer(AgentRun run, Class<T> type) {
        return agentRuns.answer(run.id(), type);
    }

    /** The first run only asks; later ones plan. */
    AgentRun plan(Experiment locked) {
        Project project = projectOf(locked);
        List<Question> questions = clarifications.of(locked);
        Optional<PlanVersion> earlier = plans.latest(locked.id());
        List<Material> material = new ArrayList<>(List.of(idea(locked)));
        if (!questions.isEmpty()) {
            material.add(new Material(
                    "Questions and the owner's answers",
                    questions.stream()
                            .map(question -> question.number() + ". " + question.text() + "\nAnswer: "
                                    + requireNonNullElse(
                                            question.answer(), "(none: use your judgement, and say so in the plan)"))
                            .collect(joining("\n\n"))));
        }
        earlier.ifPresent(
                version -> material.add(new Material("The last plan, v" + version.version(), version.markdown())));
        material.addAll(ownersRequests(changeRequests.toPlan(locked.id())));
        material.addAll(related.of(locked));
        material.addAll(related.known(locked));
        material.addAll(related.openComments(locked));
        material.addAll(related.objections(locked));
        material.addAll(kindOfWork(locked));
        if (locked.details().kind() == Details.Kind.EXPERIMENT) {
            material.add(BackendNotes.of(backends.all()));
        }
        if (!project.settings().readOnlyFolders().isEmpty()) {
            material.add(new Material(
                    "Folders that jobs may read",
                    String.join("\n", project.settings().readOnlyFolders())));
        }
        boolean first = locked.status() == Status.CLARIFYING && questions.isEmpty() && earlier.isEmpty();
        var task = new Assignment(
                first
                        ? Role.CLARIFIER
                        : locked.details().kind() == Details.Kind.EXPERIMENT ? Role.PLANNER : Role.WORK_PLANNER,
                first ? "Ask what must be known to plan" : "Write the plan for",
                material);
        return request(locked, task, related.startingPoint(locked, project));
    }

    /** What the planner and its critics must know of work that is no experiment. */
    List<Material> kindOfWork(Experiment experiment) {
        return switch (experiment.details().kind()) {
            case EXPERIMENT -> List.of();
            case INFRA ->
                List.of(new Material("The kind of work", "A change to the code. It ends in a branch and a diff."));
            case SURVEY ->
                List.of(
                        new Material("The kind of work", "A survey. It changes nothing, and ends in a report."),
                        hosts(projectOf(experiment).settings().allowedHosts()));
        };
    }

    static Material hosts(List<String> allowed) {
        return new Material("Hosts that may be reached", allowed.isEmpty() ? "None." : String.join("\n", allowed));
    }

    AgentRun implement(Experiment locked, Seal seal, String commit) {
        List<Material> material = new ArrayList<>(approvedWork(seal));
        if (seal.plan().checkCommand() != null) {
            material.add(new Material("The project's check command", seal.plan().checkCommand()));
        }
        // The seal is in the name so that no branch of the owner's, or of an earlier plan, is ever overwritten.
        String branch = "sagan/issue-" + locked.number() + "-" + Texts.shortHash(seal.hash());
        var task = new Assignment(
                seal.plan().launchesJobs() ? Role.IMPLEMENTER : Role.ENGINEER,
                "Implement the approved plan of",
                material);
        SealedPlan plan = seal.plan();
        return request(
                locked,
                task,
                new Workspace(
                        projectOf(locked).id(),
                        commit,
                        branch,
                        plan.setupCommand(),
                        plan.readOnlyFolders(),
                        plan.allowedHosts()));
    }

    /** For a run that ended without an answer. */
    static Move blockedBy(AgentRun run, Experiment experiment) {
        return Move.blockInPlace(blockerOf(run), experiment);
    }

    static Blocker blockerOf(AgentRun run) {
        String stopped = "The " + run.persona().words() + " did not finish: ";
        RunFailure failure = run.failure();
        return failure == null
                ? new Blocker(stopped + "its run was cancelled.", "Retry when it should go on.", null, null, run.id())
                : new Blocker(stopped + failure.cause(), failure.fix(), failure.evidence(), null, run.id());
    }

    record Assignment(Role role, String summary, List<Material> material) {}

    AgentRun request(Experiment locked, Assignment task, Workspace workspace) {
        List<Material> material = new ArrayList<>(task.material());
        if (locked.progress().feedback() != null) {
            material.add(
                    new Material("What to address this time", locked.progress().feedback()));
        }
        String summary = task.summary() + " experiment #" + locked.number() + ".";
        return agentRuns.get(agentRuns.request(new AgentRequest(
                key(locked),
                Persona.of(task.role()),
                Entity.experiment(locked.id()),
                summary,
                material,
                workspace,
                null)));
    }

    Material approvedPlan(Seal seal) {
        return new Material(
                "The approved plan",
                plans.get(seal.experimentId(), seal.planVersion()).markdown());
    }

    /** The approved plan, and whatever the owner has since sent its work back for. */
    List<Material> approvedWork(Seal seal) {
        return Stream.concat(Stream.of(approvedPlan(seal)), ownersRequests(changeRequests.toWork(seal)).stream())
                .toList();
    }

    private static List<Material> ownersRequests(List<String> requests) {
        return requests.isEmpty()
                ? List.of()
                : List.of(new Material(
                        "Changes that the owner has asked for, oldest first", String.join("\n\n---\n\n", requests)));
    }

    static Material idea(Experiment experiment) {
        return new Material("The idea", experiment.details().idea());
    }

    private static String key(Experiment experiment) {
        return experiment.id() + "/" + experiment.progress().attempt();
    }
}

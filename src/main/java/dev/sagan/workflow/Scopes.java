package dev.sagan.workflow;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.Material;
import dev.sagan.deliveries.Deliveries;
import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.results.CleanResults;
import dev.sagan.results.RunReport;
import dev.sagan.results.RunReports;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoDetails;
import dev.sagan.todos.Todos;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What an agent is told of the record that it is asked about, and whose code it gets. */
@Component
class Scopes {
    private static final int LONGEST_PART = 30_000;

    private final Projects projects;
    private final Experiments experiments;
    private final PlanVersions plans;
    private final CleanResults results;
    private final RunReports reports;
    private final Todos todos;
    private final Deliveries deliveries;

    Scopes(
            Projects projects,
            Experiments experiments,
            PlanVersions plans,
            CleanResults results,
            RunReports reports,
            Todos todos,
            Deliveries deliveries) {
        this.projects = projects;
        this.experiments = experiments;
        this.plans = plans;
        this.results = results;
        this.reports = reports;
        this.todos = todos;
        this.deliveries = deliveries;
    }

    /** The record's project, or else the one that was named, or else the only one. */
    Project project(@Nullable Entity scope, @Nullable UUID named) {
        Optional<UUID> own = Optional.ofNullable(scope).flatMap(this::projectOf);
        if (own.isPresent() && named != null && !own.get().equals(named)) {
            throw Refusal.invalid("That record belongs to another project. Leave the project out.");
        }
        return own.or(() -> Optional.ofNullable(named)).map(projects::get).orElseGet(this::onlyProject);
    }

    private Optional<UUID> projectOf(Entity scope) {
        return switch (scope.kind()) {
            case PROJECT -> Optional.of(scope.id());
            case EXPERIMENT ->
                Optional.ofNullable(experiments.get(scope.id()).details().projectId());
            case TODO -> {
                TodoDetails task = todos.get(scope.id()).details();
                yield Optional.ofNullable(task.projectId())
                        .or(() -> linked(task).flatMap(this::projectOf));
            }
            default ->
                throw Refusal.invalid(
                        "not_supported",
                        "A run can be about a task, an experiment or a project, but not a "
                                + scope.kind().code() + ".");
        };
    }

    private Project onlyProject() {
        List<Project> all = projects.all();
        if (all.size() != 1) {
            throw Refusal.conflict(
                    "project_required",
                    "An agent needs a project's code to work on. "
                            + (all.isEmpty() ? "Add a project first." : "Name the project."));
        }
        return all.getFirst();
    }

    /** The agent's last commit for the record, or else the head of the base branch. */
    String commit(Entity scope, Project project) {
        Optional<String> own = switch (scope.kind()) {
            case EXPERIMENT -> reports.current(scope.id()).map(RunReport::commit);
            case TODO -> Optional.ofNullable(todos.get(scope.id()).commits()).map(Todo.Commits::head);
            default -> Optional.empty();
        };
        return own.orElseGet(project::baseCommit);
    }

    List<Material> describe(Entity scope) {
        List<Material> material = new ArrayList<>();
        switch (scope.kind()) {
            case EXPERIMENT -> describe(experiments.get(scope.id()), material);
            case TODO -> describe(todos.get(scope.id()), material);
            default -> {
                Project project = projects.get(scope.id());
                material.add(new Material(
                        "The project", project.title() + "\n\n" + requireNonNullElse(project.summaryMd(), "")));
            }
        }
        deliveries
                .latest(scope.id())
                .ifPresent(delivery -> material.add(new Material("The agent's report on it", delivery.report())));
        return material.stream()
                .map(piece -> new Material(piece.label(), Texts.cut(piece.text(), LONGEST_PART)))
                .toList();
    }

    /** The experiment or project that a task is about. */
    static Optional<Entity> linked(TodoDetails task) {
        return Optional.ofNullable(task.linked())
                .filter(record -> record.kind() == EntityKind.EXPERIMENT || record.kind() == EntityKind.PROJECT);
    }

    private void describe(Experiment experiment, List<Material> material) {
        material.add(new Material(
                "Experiment #" + experiment.number() + ", which is "
                        + experiment.status().words(),
                experiment.details().idea()));
        plans.latest(experiment.id())
                .ifPresent(plan -> material.add(new Material("Its plan, v" + plan.version(), plan.markdown())));
        describe(experiment.progress().blocker(), material);
        results.ofExperiment(experiment.id()).stream()
                .findFirst()
                .ifPresent(result -> material.add(new Material(
                        "Its result (" + result.status().code() + ")",
                        result.text().title() + "\n\n" + result.text().claim() + "\n\n"
                                + result.text().bodyMd())));
    }

    private static void describe(Todo todo, List<Material> material) {
        material.add(new Material(
                "Task " + todo.marker() + ", which is " + todo.status().code(),
                todo.details().wholeText()));
        if (todo.plan() != null) {
            material.add(new Material("Its plan", todo.plan().markdown()));
        }
        describe(todo.progress().blocker(), material);
    }

    private static void describe(@Nullable Blocker blocker, List<Material> material) {
        if (blocker != null) {
            material.add(new Material(
                    "Why it has stopped", blocker.cause() + "\n" + requireNonNullElse(blocker.evidence(), "")));
        }
    }
}

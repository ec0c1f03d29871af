package dev.sagan.discussion;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRuns;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.PlanVersion;
import dev.sagan.experiments.PlanVersions;
import dev.sagan.experiments.Runs;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.ResultText;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.todos.Todo;
import dev.sagan.todos.Todos;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Service;

/** Reads any record that takes comments: the workflow's own kinds here, and every other through its {@link TopicSource}. */
@Service
public class Topics {

    private final Projects projects;
    private final Experiments experiments;
    private final PlanVersions plans;
    private final Runs runs;
    private final CleanResults results;
    private final Todos todos;
    private final AgentRuns agentRuns;
    private final ObjectProvider<TopicSource> sources;

    Topics(
            Projects projects,
            Experiments experiments,
            PlanVersions plans,
            Runs runs,
            CleanResults results,
            Todos todos,
            AgentRuns agentRuns,
            ObjectProvider<TopicSource> sources) {
        this.projects = projects;
        this.experiments = experiments;
        this.plans = plans;
        this.runs = runs;
        this.results = results;
        this.todos = todos;
        this.agentRuns = agentRuns;
        this.sources = sources;
    }

    /** Refuses if there is no such record. */
    public Topic of(Entity entity) {
        UUID id = entity.id();
        return switch (entity.kind()) {
            case PROJECT -> {
                Project project = projects.get(id);
                yield new Topic(
                        entity,
                        project.title(),
                        project.href(),
                        project.title() + "\n\n" + requireNonNullElse(project.summaryMd(), ""),
                        "",
                        home(entity, id));
            }
            case EXPERIMENT -> {
                Experiment experiment = experiments.get(id);
                yield new Topic(
                        entity,
                        "#" + experiment.number() + " " + experiment.title(),
                        experiment.href(),
                        experiment.details().idea(),
                        plans.latest(id).map(PlanVersion::markdown).orElse(""),
                        home(entity, experiment.details().projectId()));
            }
            case RUN -> {
                Topic experiment = of(Entity.experiment(runs.get(id).experimentId()));
                yield new Topic(entity, "A run of " + experiment.title(), experiment.href(), "", "", experiment.home());
            }
            case CLEAN_RESULT -> of(entity, results.get(id));
            case TODO -> {
                Todo todo = todos.get(id);
                yield new Topic(
                        entity,
                        todo.marker() + " " + todo.details().text(),
                        todo.href(),
                        todo.details().wholeText(),
                        todo.plan() == null ? "" : todo.plan().markdown(),
                        home(entity, todo.details().projectId()));
            }
            case AGENT_RUN -> {
                AgentRun run = agentRuns.get(id);
                String outcome = "The " + run.persona().words() + "'s run is "
                        + run.status().code() + ". " + requireNonNullElse(run.lastError(), "");
                yield new Topic(
                        entity,
                        run.request(),
                        "/agent/" + id,
                        run.request() + "\n\n" + outcome,
                        "",
                        run.isClosedBook()
                                ? null
                                : home(new Entity(EntityKind.PROJECT, run.projectId()), run.projectId()));
            }
            default ->
                sources.stream()
                        .filter(source -> source.kind() == entity.kind())
                        .findFirst()
                        .orElseThrow(() -> Refusal.notFound("This kind of record takes no comments."))
                        .topic(id);
        };
    }

    private Topic of(Entity entity, CleanResult result) {
        ResultText text = result.text();
        UUID experimentId = result.source().experimentId();
        String retraction = result.retraction() == null
                ? ""
                : "Retracted: " + result.retraction().reason() + "\n\n";
        return new Topic(
                entity,
                text.title(),
                result.href(),
                retraction + text.title() + "\n\n" + text.claim() + "\n\n" + text.bodyMd(),
                "",
                experimentId == null
                        ? null
                        : of(Entity.experiment(experimentId)).home());
    }

    private Topic.@Nullable Home home(Entity scope, @Nullable UUID projectId) {
        return projectId == null || projects.get(projectId).settings().repository() == null
                ? null
                : new Topic.Home(scope, projectId);
    }
}

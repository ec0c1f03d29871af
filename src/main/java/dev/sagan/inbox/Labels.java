package dev.sagan.inbox;

import dev.sagan.agents.AgentRuns;
import dev.sagan.discussion.Topic;
import dev.sagan.discussion.Topics;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Runs;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.platform.Refusal;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.timeline.Entity;
import dev.sagan.todos.Todos;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Service;

/** Names any record that work can be for. */
@Service
public class Labels {
    private final Beliefs beliefs;
    private final Experiments experiments;
    private final Runs runs;
    private final CleanResults results;
    private final Projects projects;
    private final AgentRuns agentRuns;
    private final Todos todos;
    private final Topics topics;

    Labels(
            Beliefs beliefs,
            Experiments experiments,
            Runs runs,
            CleanResults results,
            Projects projects,
            AgentRuns agentRuns,
            Todos todos,
            Topics topics) {
        this.beliefs = beliefs;
        this.experiments = experiments;
        this.runs = runs;
        this.results = results;
        this.projects = projects;
        this.agentRuns = agentRuns;
        this.todos = todos;
        this.topics = topics;
    }

    public Label of(Entity entity) {
        UUID id = entity.id();
        return switch (entity.kind()) {
            case EXPERIMENT -> Label.of(experiments.get(id));
            case BELIEF -> Label.of(beliefs.get(id));
            case TODO -> Label.of(todos.get(id));
            case RUN -> Label.of(experiments.get(runs.get(id).experimentId()));
            case PROJECT -> new Label(entity, "", projects.get(id).title(), Project.hrefOf(id));
            case CLEAN_RESULT -> {
                CleanResult result = results.get(id);
                yield new Label(
                        entity,
                        "",
                        (result.retraction() == null ? "" : "Retracted: ")
                                + result.text().title(),
                        result.href());
            }
            case AGENT_RUN -> new Label(entity, "", agentRuns.get(id).request(), "/agent/" + id);
            default -> {
                Topic topic = topics.of(entity);
                yield new Label(entity, "", topic.title(), topic.href());
            }
        };
    }

    /** Empty for a record that is gone. */
    public Optional<Label> find(Entity entity) {
        try {
            return Optional.of(of(entity));
        } catch (Refusal refusal) {
            if (refusal.kind() == Refusal.Kind.NOT_FOUND) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    /** The experiment or task that a job is for. */
    Label ofScope(UUID id) {
        return todos.find(id).map(Label::of).orElseGet(() -> Label.of(experiments.get(id)));
    }
}

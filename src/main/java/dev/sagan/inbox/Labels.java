package dev.sagan.inbox;

import dev.sagan.agents.AgentRuns;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Runs;
import dev.sagan.journal.DailyLog;
import dev.sagan.journal.Digest;
import dev.sagan.journal.Digests;
import dev.sagan.journal.LogEntry;
import dev.sagan.projects.Projects;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.timeline.Entity;
import dev.sagan.todos.Todos;
import java.util.UUID;
import org.springframework.stereotype.Service;

/** Names any record that work can be for. */
@Service
public class Labels {
    private final Experiments experiments;
    private final Runs runs;
    private final CleanResults results;
    private final Projects projects;
    private final AgentRuns agentRuns;
    private final Todos todos;
    private final DailyLog log;
    private final Digests digests;

    Labels(
            Experiments experiments,
            Runs runs,
            CleanResults results,
            Projects projects,
            AgentRuns agentRuns,
            Todos todos,
            DailyLog log,
            Digests digests) {
        this.experiments = experiments;
        this.runs = runs;
        this.results = results;
        this.projects = projects;
        this.agentRuns = agentRuns;
        this.todos = todos;
        this.log = log;
        this.digests = digests;
    }

    public Label of(Entity entity) {
        UUID id = entity.id();
        return switch (entity.kind()) {
            case EXPERIMENT -> Label.of(experiments.get(id));
            case TODO -> Label.of(todos.get(id));
            case RUN -> Label.of(experiments.get(runs.get(id).experimentId()));
            case PROJECT -> new Label(entity, "", projects.get(id).title(), "/settings/projects/" + id);
            case CLEAN_RESULT -> {
                CleanResult result = results.get(id);
                yield new Label(
                        entity,
                        "",
                        (result.retraction() == null ? "" : "Retracted: ")
                                + result.text().title(),
                        result.href());
            }
            case DAILY_LOG_ENTRY -> {
                LogEntry entry = log.get(id);
                yield new Label(entity, "", entry.title(), entry.href());
            }
            case WEEKLY_DIGEST -> {
                Digest digest = digests.get(id);
                yield new Label(entity, "", digest.title(), digest.href());
            }
            case AGENT_RUN -> new Label(entity, "", agentRuns.get(id).request(), "/agent/" + id);
        };
    }

    /** The experiment or task that a job is for. */
    Label ofScope(UUID id) {
        return todos.find(id).map(Label::of).orElseGet(() -> Label.of(experiments.get(id)));
    }
}

package dev.sagan.workflow;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunEnded;
import dev.sagan.agents.AgentRuns;
import dev.sagan.compute.JobsChanged;
import dev.sagan.platform.tasks.Tasks;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.todos.RequestedRun;
import dev.sagan.todos.RequestedRuns;
import dev.sagan.todos.Todos;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Finds the record that waits for a run or a job. A task's news goes to {@link TodoStage}; an experiment's is returned. */
@Component
class News {
    private final AgentRuns agentRuns;
    private final RequestedRuns requested;
    private final Todos todos;
    private final Tasks tasks;

    News(AgentRuns agentRuns, RequestedRuns requested, Todos todos, Tasks tasks) {
        this.agentRuns = agentRuns;
        this.requested = requested;
        this.todos = todos;
        this.tasks = tasks;
    }

    Optional<UUID> route(AgentRunEnded ended) {
        AgentRun run = agentRuns.get(ended.runId());
        requested.of(run).map(RequestedRun::todoId).map(AdvanceTodo::new).ifPresent(tasks::enqueue);
        return run.aside() ? Optional.empty() : experimentIn(run.scope());
    }

    Optional<UUID> route(JobsChanged changed) {
        if (todos.find(changed.scopeId()).isEmpty()) {
            return Optional.of(changed.scopeId());
        }
        tasks.enqueue(new AdvanceTodo(changed.scopeId()));
        return Optional.empty();
    }

    static Optional<UUID> experimentIn(Entity scope) {
        return scope.kind() == EntityKind.EXPERIMENT ? Optional.of(scope.id()) : Optional.empty();
    }
}

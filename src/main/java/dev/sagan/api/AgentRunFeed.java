package dev.sagan.api;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunEvent;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.AgentRuns;
import dev.sagan.api.http.EventStreams;
import dev.sagan.todos.RequestedRun;
import dev.sagan.todos.RequestedRuns;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One client's stream of an agent run: its history, then each new event and status, until the run is no longer active. */
final class AgentRunFeed implements EventStreams.Source {
    private static final int BATCH = 500;

    private record RunStatus(
            AgentRunStatus status,
            @Nullable String planMd,
            @Nullable ObjectNode planJson,
            @Nullable String lastError) {}

    private record Done(AgentRunStatus status) {}

    private record Missing(String error) {}

    private final AgentRuns runs;
    private final RequestedRuns requested;
    private final UUID runId;
    private long position;
    private @Nullable RunStatus sent;

    AgentRunFeed(AgentRuns runs, RequestedRuns requested, UUID runId, long afterPosition) {
        this.runs = runs;
        this.requested = requested;
        this.runId = runId;
        this.position = afterPosition;
    }

    @Override
    public boolean catchUp(EventStreams.Sink sink) throws IOException {
        // The status is read first, so that no event from before the run's end is left unsent.
        AgentRun run = runs.find(runId).orElse(null);
        if (run == null) {
            sink.send("error", null, new Missing("not_found"));
            return false;
        }
        List<AgentRunEvent> events;
        do {
            events = runs.events(runId, position, BATCH);
            for (AgentRunEvent event : events) {
                position = event.position();
                sink.send("event", position, event);
            }
        } while (events.size() == BATCH);
        String plan = requested.of(run).map(RequestedRun::plan).orElse(null);
        RunStatus status = new RunStatus(run.status(), plan, null, run.lastError());
        if (!status.equals(sent)) {
            sink.send("status", null, status);
            sent = status;
        }
        // A plan is complete for a moment before its task puts it to the owner.
        boolean open = run.status().isActive() || (plan != null && requested.isBeingTaken(run));
        if (!open) {
            sink.send("done", null, new Done(run.status()));
        }
        return open;
    }
}

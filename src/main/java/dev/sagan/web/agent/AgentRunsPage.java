package dev.sagan.web.agent;

import dev.sagan.agents.AgentRun;
import dev.sagan.inbox.Label;
import dev.sagan.web.page.Paged;
import org.jspecify.annotations.Nullable;

public record AgentRunsPage(Paged<Row> rows, @Nullable String agentProblem) {
    public record Row(AgentRun run, Label scope) {}
}

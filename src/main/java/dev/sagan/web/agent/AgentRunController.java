package dev.sagan.web.agent;

import dev.sagan.agents.AgentProviders;
import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunEvent;
import dev.sagan.agents.AgentRuns;
import dev.sagan.inbox.Labels;
import dev.sagan.literature.CitedPapers;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.todos.RequestedRuns;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.Pages;
import dev.sagan.workflow.RunRetries;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/agent")
class AgentRunController {
    private static final int MOST_EVENTS = 300;

    private final Pages pages;
    private final AgentRuns runs;
    private final AgentProviders providers;
    private final Labels labels;
    private final RequestedRuns requested;
    private final RunRetries retries;
    private final CitedPapers cited;

    AgentRunController(
            Pages pages,
            AgentRuns runs,
            AgentProviders providers,
            Labels labels,
            RequestedRuns requested,
            RunRetries retries,
            CitedPapers cited) {
        this.pages = pages;
        this.runs = runs;
        this.providers = providers;
        this.labels = labels;
        this.requested = requested;
        this.retries = retries;
        this.cited = cited;
    }

    @GetMapping
    ModelAndView list(@RequestParam(defaultValue = "1") int page) {
        Paged<AgentRunsPage.Row> rows = Paged.read(
                        "/agent", page, (limit, offset) -> runs.list(null, null, limit, offset))
                .map(run -> new AgentRunsPage.Row(run, labels.of(run.scope())));
        return pages.show(
                "agent/list",
                new AgentRunsPage(
                        rows, rows.items().isEmpty() ? providers.problem().orElse(null) : null));
    }

    @GetMapping("/{id}")
    ModelAndView show(@PathVariable UUID id, @RequestParam(defaultValue = "0") long after) {
        AgentRun run = runs.get(id);
        List<AgentRunEvent> events = runs.events(id, after, MOST_EVENTS);
        return pages.show(
                        "agent/page",
                        new AgentRunPage(
                                run,
                                labels.of(run.scope()),
                                requested.of(run).orElse(null),
                                retries.isRetryable(run),
                                after,
                                events,
                                events.size() == MOST_EVENTS))
                .addObject("cited", cited.on(new Entity(EntityKind.AGENT_RUN, id)));
    }
}

package dev.sagan.health;

import static dev.sagan.platform.schema.Tables.AGENT_RUNS;

import dev.sagan.agents.AgentControls;
import dev.sagan.agents.AgentProviders;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.ProviderSettings;
import dev.sagan.health.HealthCheck.Grade;
import dev.sagan.health.HealthCheck.Section;
import dev.sagan.platform.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jooq.DSLContext;
import org.springframework.stereotype.Component;

@Component
class AgentChecks implements HealthChecks {
    private static final String SETTINGS = "/settings/agent";

    private final DSLContext db;
    private final AgentProviders providers;
    private final AgentControls controls;

    AgentChecks(DSLContext db, AgentProviders providers, AgentControls controls) {
        this.db = db;
        this.providers = providers;
        this.controls = controls;
    }

    @Override
    public Section section() {
        return Section.PROVIDERS;
    }

    @Override
    public List<HealthCheck> check(boolean probe) {
        AgentControls.State state = controls.state();
        List<HealthCheck> checks = new ArrayList<>(List.of(queue(state)));
        List<ProviderSettings> enabled = providers.enabled();
        enabled.forEach(settings -> checks.add(provider(settings, state)));
        if (enabled.isEmpty()) {
            checks.add(new HealthCheck(
                    Section.PROVIDERS,
                    "Agents",
                    Grade.UNCHECKED,
                    "None is enabled. Plans that you write run without one.",
                    SETTINGS));
        }
        return checks;
    }

    private HealthCheck queue(AgentControls.State state) {
        String counts = count(AgentRunStatus.RUNNING) + " running of at most " + state.maxParallelRuns() + ", "
                + count(AgentRunStatus.QUEUED) + " queued.";
        return state.haltedAt() == null
                ? new HealthCheck(Section.QUEUES, "Agent runs", Grade.OK, counts, "/agent")
                : new HealthCheck(
                        Section.QUEUES,
                        "Agent runs",
                        Grade.WARNING,
                        counts + " All agents are halted. Lift the halt to let them work.",
                        "/agent");
    }

    int count(AgentRunStatus status) {
        return db.fetchCount(AGENT_RUNS, AGENT_RUNS.STATUS.eq(status.code()));
    }

    private HealthCheck provider(ProviderSettings settings, AgentControls.State state) {
        String name = settings.provider().label();
        return providers
                .problem(settings.provider())
                .map(problem -> new HealthCheck(Section.PROVIDERS, name, Grade.FAILED, problem, SETTINGS))
                .or(() -> state.rateLimits().stream()
                        .filter(limit -> limit.provider() == settings.provider())
                        .findFirst()
                        .map(limit -> new HealthCheck(
                                Section.PROVIDERS,
                                name,
                                Grade.WARNING,
                                "It has hit a rate limit. Its runs go on by themselves in "
                                        + Texts.duration(Duration.between(Instant.now(), limit.resetsAt())) + ".",
                                "/agent")))
                .orElseGet(() -> new HealthCheck(
                        Section.PROVIDERS,
                        name,
                        Grade.OK,
                        "Version " + settings.version() + " is set up. To call the model too, run: sagan doctor --live",
                        SETTINGS));
    }
}

package dev.sagan.health;

import dev.sagan.agents.AgentRunStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

@Service
public class Health {
    private static final Logger LOG = LoggerFactory.getLogger(Health.class);

    private final List<HealthChecks> sources;

    private final AgentChecks agents;

    Health(List<HealthChecks> sources, AgentChecks agents) {
        this.agents = agents;
        this.sources = sources;
    }

    /** By section. With {@code probe}, every back end is asked too, which may take a minute. */
    public List<HealthCheck> checks(boolean probe) {
        return sources.stream()
                .flatMap(source -> ask(source, probe).stream())
                .sorted(Comparator.comparing(HealthCheck::section))
                .toList();
    }

    /** The page is needed most when something is broken, so one part's failure hides no other part. */
    static List<HealthCheck> ask(HealthChecks source, boolean probe) {
        try {
            return source.check(probe);
        } catch (RuntimeException e) {
            HealthCheck.Section section = source.section();
            LOG.error("Could not check: {}", section.label(), e);
            String detail = "Sagan could not check this. The server's log has the cause.";
            return List.of(new HealthCheck(section, section.label(), HealthCheck.Grade.FAILED, detail, null));
        }
    }

    public Map<AgentRunStatus, Integer> agentRunCounts() {
        return Stream.of(AgentRunStatus.values()).collect(Collectors.toMap(status -> status, agents::count));
    }
}

package dev.sagan.agents;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.sagan.agents.program.AgentProgram;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** The adapter for each provider. */
@Component
class AgentPrograms {
    private final Map<Provider, AgentProgram> programs;

    AgentPrograms(List<AgentProgram> programs) {
        this.programs = programs.stream().collect(toMap(AgentProgram::provider, program -> program));
    }

    AgentProgram of(Provider provider) {
        return requireNonNull(programs.get(provider));
    }
}

package dev.sagan.agents;

import dev.sagan.platform.Refusal;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Which program does a task. */
@Component
class ProviderChoice {
    private final AgentProviders providers;
    private final Projects projects;

    ProviderChoice(AgentProviders providers, Projects projects) {
        this.providers = providers;
        this.projects = projects;
    }

    /** The one that is asked for, else the role's if it is enabled, else the default. A run says for itself if it cannot start. */
    Provider of(AgentRequest request) {
        if (request.provider() != null) {
            return request.provider();
        }
        List<Provider> available = providers.available();
        if (available.size() < 2) {
            return available.stream().findFirst().orElse(Provider.CLAUDE_CODE);
        }
        return ofRole(request).filter(available::contains).orElse(available.getFirst());
    }

    private Optional<Provider> ofRole(AgentRequest request) {
        Project project = projects.get(request.workspace().projectId());
        try {
            return Optional.ofNullable(
                    RoleDefinition.load(request.persona(), project.repository(), project.baseCommit())
                            .provider());
        } catch (Refusal refusal) {
            // The run reads the file again, and fails with this message.
            return Optional.empty();
        }
    }
}

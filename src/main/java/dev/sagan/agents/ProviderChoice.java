package dev.sagan.agents;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Refusal;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Which program does a task, with which model, and where. */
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
        Workspace workspace = request.workspace();
        if (workspace == null) {
            return Optional.empty();
        }
        Project project = projects.get(workspace.projectId());
        try {
            return Optional.ofNullable(
                    RoleDefinition.load(request.persona(), project.repository(), project.baseCommit())
                            .provider());
        } catch (Refusal refusal) {
            // The run reads the file again, and fails with this message.
            return Optional.empty();
        }
    }

    /** The model that a run calls, if the program is not left to choose, and where. */
    record Target(@Nullable String model, String baseUrl) {}

    /** A model's name or address means nothing to the other program, so a role's go to the role's own alone. */
    Target target(Persona persona, RoleDefinition role, ProviderSettings settings) {
        String usual = requireNonNullElse(
                settings.baseUrl(),
                providers.defaultBaseUrl(settings.provider(), settings.signIn().kind()));
        if (!ownProvider(role).equals(Optional.of(settings.provider()))) {
            return new Target(settings.model(), usual);
        }
        String model = role.model() == null ? settings.model() : role.model();
        String wanted = role.baseUrl();
        if (wanted == null) {
            return new Target(model, usual);
        }
        // Whoever can commit to the project could otherwise send the owner's key anywhere.
        return Stream.concat(Stream.of(usual), settings.roleUrls().stream())
                .filter(listed -> withoutLastSlash(listed).equals(withoutLastSlash(wanted)))
                .findFirst()
                .map(listed -> new Target(model, listed))
                .orElseThrow(() -> Refusal.invalid(
                        persona.file() + " names the base URL " + wanted + ", which you have not listed for "
                                + settings.provider().label()
                                + ". If you trust it with that program's credential,"
                                + " add it to the addresses for roles in Settings, then retry."));
    }

    /** Refuses a base URL that a run of the role would refuse. */
    void check(Persona persona, RoleDefinition role) {
        ownProvider(role).flatMap(providers::settings).ifPresent(settings -> target(persona, role, settings));
    }

    private Optional<Provider> ownProvider(RoleDefinition role) {
        return Optional.ofNullable(role.provider())
                .or(() -> providers.available().stream().findFirst());
    }

    private static String withoutLastSlash(String url) {
        return url.replaceFirst("/+$", "");
    }
}

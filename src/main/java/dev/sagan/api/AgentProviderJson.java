package dev.sagan.api;

import dev.sagan.agents.Provider;
import dev.sagan.agents.ProviderSettings;
import jakarta.validation.constraints.NotBlank;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the routes that set up the agents' programs take and send. */
public final class AgentProviderJson {
    private AgentProviderJson() {}

    /** With no key, the stored one is kept. */
    public record EnableProvider(
            @NotBlank String program,
            @Nullable String apiKey,
            @Nullable String baseUrl,
            @Nullable String model) {
        @Override
        public String toString() {
            return "Enable " + program;
        }
    }

    /** The problem says why this program cannot run now, and the fix. */
    public record EnabledProvider(
            Provider provider,
            String program,
            String version,
            @Nullable String baseUrl,
            @Nullable String model,
            @Nullable String problem) {
        static EnabledProvider of(ProviderSettings settings, @Nullable String problem) {
            return new EnabledProvider(
                    settings.provider(),
                    settings.program(),
                    settings.version(),
                    settings.baseUrl(),
                    settings.model(),
                    problem);
        }
    }

    /** The default comes first. The problem is the default's, or says that none is enabled. */
    public record ProviderStatus(
            List<EnabledProvider> providers, @Nullable String problem) {}
}

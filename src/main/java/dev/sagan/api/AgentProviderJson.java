package dev.sagan.api;

import dev.sagan.agents.ProviderSettings;
import jakarta.validation.constraints.NotBlank;
import org.jspecify.annotations.Nullable;

/** What the routes that set up the agents' program take and send. */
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

    /** The provider is null if none is enabled; the problem says why no agent can run now, and the fix. */
    public record ProviderStatus(
            @Nullable ProviderSettings provider, @Nullable String problem) {}
}

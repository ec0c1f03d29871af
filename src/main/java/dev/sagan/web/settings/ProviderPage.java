package dev.sagan.web.settings;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.ProviderSettings;
import org.jspecify.annotations.Nullable;

public record ProviderPage(
        Form form,
        @Nullable ProviderSettings enabled,
        @Nullable String problem) {
    /** The key is no part of it, so it cannot be shown again. */
    public record Form(String program, String baseUrl, String model) {
        static Form of(ProviderSettings settings) {
            return new Form(
                    settings.program(),
                    requireNonNullElse(settings.baseUrl(), ""),
                    requireNonNullElse(settings.model(), ""));
        }
    }
}

package dev.sagan.web.settings;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.Provider;
import dev.sagan.agents.ProviderSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every program's state, and the form for one of them.
 *
 * @param defaultBaseUrl where the chosen program's calls go if the form names no address
 */
public record ProviderPage(List<Row> rows, Provider chosen, String defaultBaseUrl, Form form) {
    /** The settings are null unless the program is enabled. */
    public record Row(
            Provider provider,
            @Nullable ProviderSettings settings,
            boolean isDefault,
            @Nullable String problem) {}

    /** The key is no part of it, so it cannot be shown again. */
    public record Form(String program, String baseUrl, String model) {
        static Form of(ProviderSettings settings) {
            return new Form(
                    settings.program(),
                    requireNonNullElse(settings.baseUrl(), ""),
                    requireNonNullElse(settings.model(), ""));
        }
    }

    public boolean isEnabled() {
        return rows.stream().anyMatch(row -> row.provider() == chosen && row.settings() != null);
    }

    public boolean isDefault() {
        return rows.stream().anyMatch(row -> row.provider() == chosen && row.isDefault());
    }

    public static String href(Provider provider) {
        return SettingsTab.AGENT.href() + "/" + provider.command();
    }
}

package dev.sagan.web.settings;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.Provider;
import dev.sagan.agents.ProviderSettings;
import dev.sagan.agents.ProviderSetup;
import dev.sagan.agents.SignIn;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every program's state, and the form for one of them. */
public record ProviderPage(List<Row> rows, Provider chosen, Hints hints, Form form) {
    /** The settings are null unless the program is enabled. */
    public record Row(
            Provider provider,
            @Nullable ProviderSettings settings,
            boolean isDefault,
            @Nullable Instant loginExpiry,
            @Nullable String problem) {}

    /** What differs between the programs. The addresses are where calls go if the form names none. */
    public record Hints(String keyUrl, String subscriptionUrl, String howToGetToken, String loginFileName) {
        public String baseUrl() {
            return "If empty, " + keyUrl
                    + (keyUrl.equals(subscriptionUrl) ? "" : ", or on a subscription " + subscriptionUrl);
        }
    }

    /** No key or token is part of it, so none can be shown again. */
    public record Form(String program, SignIn.Kind kind, String login, String baseUrl, String model, String roleUrls) {
        static final Form EMPTY = new Form("", SignIn.Kind.API_KEY, "", "", "", "");

        public Form {
            kind = requireNonNullElse(kind, SignIn.Kind.API_KEY);
            login = requireNonNullElse(login, "");
            roleUrls = requireNonNullElse(roleUrls, "");
        }

        static Form of(ProviderSettings settings) {
            return new Form(
                    settings.program(),
                    settings.signIn().kind(),
                    requireNonNullElse(settings.signIn().loginFile(), ""),
                    requireNonNullElse(settings.baseUrl(), ""),
                    requireNonNullElse(settings.model(), ""),
                    String.join("\n", settings.roleUrls()));
        }

        ProviderSetup setup(String key, String token) {
            String credential = switch (kind) {
                case API_KEY -> key;
                case SUBSCRIPTION_TOKEN -> token;
                case EXISTING_LOGIN -> login;
            };
            List<String> urls = roleUrls.lines()
                    .map(String::strip)
                    .filter(url -> !url.isEmpty())
                    .toList();
            return new ProviderSetup(program, kind, credential, baseUrl, model, urls);
        }
    }

    /** What to say of a key's or a token's field. */
    public String secretHint(SignIn.Kind kind) {
        boolean stored = rows.stream()
                .anyMatch(row -> row.provider() == chosen
                        && row.settings() != null
                        && row.settings().signIn().kind() == kind);
        return stored ? "One is stored. Leave this empty to keep it." : "Stored encrypted, and never shown again.";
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

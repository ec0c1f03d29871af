package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.AgentProviders;
import dev.sagan.agents.Provider;
import dev.sagan.agents.ProviderSettings;
import dev.sagan.agents.ProviderSetup;
import dev.sagan.agents.SignIn;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the routes that set up the agents' programs take and send. */
public final class AgentProviderJson {
    private AgentProviderJson() {}

    /**
     * Give one of the three credentials, or none to keep the stored one.
     *
     * @param loginPath the program's existing login on the server: its file, or the folder that holds it
     * @param roleUrls further base URLs that a role's file may name
     */
    public record EnableProvider(
            @NotBlank String program,
            @Nullable String apiKey,
            @Nullable String subscriptionToken,
            @Nullable String loginPath,
            @Nullable String baseUrl,
            @Nullable String model,
            @Size(max = 20) @Nullable List<@NotBlank String> roleUrls) {
        ProviderSetup setup() {
            if (Stream.of(apiKey, subscriptionToken, loginPath)
                            .filter(Objects::nonNull)
                            .count()
                    > 1) {
                throw Refusal.invalid("Give only one of apiKey, subscriptionToken and loginPath.");
            }
            if (subscriptionToken != null) {
                return setup(SignIn.Kind.SUBSCRIPTION_TOKEN, subscriptionToken);
            }
            if (loginPath != null) {
                return setup(SignIn.Kind.EXISTING_LOGIN, loginPath);
            }
            return setup(Texts.blankToNull(apiKey) == null ? null : SignIn.Kind.API_KEY, apiKey);
        }

        private ProviderSetup setup(SignIn.@Nullable Kind kind, @Nullable String credential) {
            return new ProviderSetup(
                    program, kind, credential, baseUrl, model, requireNonNullElse(roleUrls, List.of()));
        }

        @Override
        public String toString() {
            return "Enable " + program;
        }
    }

    /**
     * A program that is enabled.
     *
     * @param caution what using an existing login means
     * @param problem why it cannot run now, and the fix
     */
    public record EnabledProvider(
            Provider provider,
            String program,
            String version,
            SignIn.Kind credential,
            @Nullable String loginPath,
            @Nullable Instant loginExpiresAt,
            @Nullable String caution,
            @Nullable String baseUrl,
            @Nullable String model,
            List<String> roleUrls,
            @Nullable String problem) {
        static EnabledProvider of(ProviderSettings settings, AgentProviders providers) {
            SignIn signIn = settings.signIn();
            return new EnabledProvider(
                    settings.provider(),
                    settings.program(),
                    settings.version(),
                    signIn.kind(),
                    signIn.loginFile(),
                    providers.loginExpiry(settings).orElse(null),
                    signIn.loginFile() == null ? null : SignIn.LOGIN_CAUTION,
                    settings.baseUrl(),
                    settings.model(),
                    settings.roleUrls(),
                    providers.problem(settings.provider()).orElse(null));
        }
    }

    /** The default comes first. The problem is the default's, or says that none is enabled. */
    public record ProviderStatus(
            List<EnabledProvider> providers, @Nullable String problem) {}
}

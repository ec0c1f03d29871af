package dev.sagan.agents.program;

import dev.sagan.platform.gateway.ModelAccess;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** How a program's model is reached on a subscription, rather than with an API key. */
public interface Subscription {
    record Token(
            String value,
            @Nullable String account,
            @Nullable Instant expiresAt) {
        @Override
        public String toString() {
            return "A subscription's token";
        }
    }

    String defaultBaseUrl();

    /** How the long-lived tokens begin. */
    String tokenPrefix();

    /** A sentence for the owner. */
    String howToGetToken();

    /** The workspace that calls with a long-lived token must name. The token is sent to no host but its maker's, or else the base URL's. */
    Optional<String> accountOf(String token, @Nullable String baseUrl);

    /** In the program's own folder. */
    String loginFileName();

    /** The short-lived token in that file. */
    Optional<Token> tokenIn(JsonNode login);

    ModelAccess.Credential credential(String token, @Nullable String account);
}

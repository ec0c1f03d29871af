package dev.sagan.agents.claude;

import dev.sagan.agents.program.Subscription;
import dev.sagan.platform.gateway.ModelAccess;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A Claude plan. Its calls go to the same API as a key's. */
final class ClaudeSubscription implements Subscription {
    @Override
    public String defaultBaseUrl() {
        return new MessagesApi().defaultBaseUrl();
    }

    @Override
    public String tokenPrefix() {
        return "sk-ant-oat";
    }

    @Override
    public String howToGetToken() {
        return "\"claude setup-token\" prints one.";
    }

    @Override
    public Optional<String> accountOf(String token, @Nullable String baseUrl) {
        return Optional.empty();
    }

    @Override
    public String loginFileName() {
        return ".credentials.json";
    }

    @Override
    public Optional<Token> tokenIn(JsonNode login) {
        JsonNode oauth = login.path("claudeAiOauth");
        JsonNode expiry = oauth.path("expiresAt");
        return oauth.path("accessToken")
                .stringValueOpt()
                .map(token ->
                        new Token(token, null, expiry.isNumber() ? Instant.ofEpochMilli(expiry.asLong(0)) : null));
    }

    @Override
    public ModelAccess.Credential credential(String token, @Nullable String account) {
        return new ModelAccess.Credential("Authorization", "Bearer ", token);
    }
}

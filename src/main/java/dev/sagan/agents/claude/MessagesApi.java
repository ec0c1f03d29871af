package dev.sagan.agents.claude;

import dev.sagan.agents.Tokens;
import dev.sagan.agents.program.ModelApi;
import dev.sagan.platform.gateway.ModelAccess;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Anthropic's Messages API. */
final class MessagesApi implements ModelApi {
    private static final Pattern VENDORS_TOOL = Pattern.compile("web_search|web_fetch|code_execution|mcp");

    @Override
    public String defaultBaseUrl() {
        return "https://api.anthropic.com";
    }

    @Override
    public Set<String> paths() {
        return Set.of("/v1/messages", "/v1/messages/count_tokens");
    }

    @Override
    public ModelAccess.Credential credential(String apiKey) {
        return new ModelAccess.Credential("x-api-key", "", apiKey);
    }

    @Override
    public Optional<String> unmetered(JsonNode call) {
        if (!call.path("mcp_servers").isEmpty()) {
            return Optional.of("mcp_servers");
        }
        return ModelApi.toolIn(call, VENDORS_TOOL);
    }

    @Override
    public Tokens usage(JsonNode event) {
        JsonNode usage = message(event).path("usage");
        return new Tokens(
                usage.path("input_tokens").asLong(0),
                usage.path("cache_creation_input_tokens").asLong(0),
                usage.path("cache_read_input_tokens").asLong(0),
                usage.path("output_tokens").asLong(0));
    }

    @Override
    public Optional<String> model(JsonNode event) {
        return message(event).path("model").stringValueOpt();
    }

    private static JsonNode message(JsonNode event) {
        return event.has("message") ? event.path("message") : event;
    }
}

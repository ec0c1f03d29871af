package dev.sagan.agents.codex;

import dev.sagan.agents.Tokens;
import dev.sagan.agents.program.ModelApi;
import dev.sagan.platform.gateway.ModelAccess;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** OpenAI's Responses API. */
final class ResponsesApi implements ModelApi {
    private static final Pattern VENDORS_TOOL =
            Pattern.compile("web_search|file_search|code_interpreter|image_generation|mcp");

    @Override
    public String defaultBaseUrl() {
        return "https://api.openai.com/v1";
    }

    @Override
    public Set<String> paths() {
        return Set.of("/responses", "/responses/compact");
    }

    @Override
    public ModelAccess.Credential credential(String apiKey) {
        return new ModelAccess.Credential("Authorization", "Bearer ", apiKey);
    }

    @Override
    public Optional<String> unmetered(JsonNode call) {
        // Its reply comes at once, before anything is used.
        if (call.path("background").asBoolean(false)) {
            return Optional.of("work in the background");
        }
        return ModelApi.toolIn(call, VENDORS_TOOL);
    }

    @Override
    public Tokens usage(JsonNode event) {
        JsonNode usage = response(event).path("usage");
        // This API counts cached tokens among the input.
        long cached = usage.path("input_tokens_details").path("cached_tokens").asLong(0);
        long written =
                usage.path("input_tokens_details").path("cache_write_tokens").asLong(0);
        return new Tokens(
                usage.path("input_tokens").asLong(0) - cached - written,
                written,
                cached,
                usage.path("output_tokens").asLong(0));
    }

    @Override
    public Optional<String> model(JsonNode event) {
        return response(event).path("model").stringValueOpt();
    }

    private static JsonNode response(JsonNode event) {
        return event.has("response") ? event.path("response") : event;
    }
}

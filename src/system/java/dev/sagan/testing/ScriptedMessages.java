package dev.sagan.testing;

import static dev.sagan.testing.ScriptedModelWire.event;
import static dev.sagan.testing.ScriptedModelWire.text;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.Headers;
import dev.sagan.agents.Provider;
import dev.sagan.platform.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The Messages API, for Claude Code. */
final class ScriptedMessages implements ScriptedModelWire {
    @Override
    public Provider provider() {
        return Provider.CLAUDE_CODE;
    }

    @Override
    public String key(Headers headers) {
        return headers.getFirst("x-api-key");
    }

    @Override
    public String session(JsonNode request) {
        return request.path("metadata").path("user_id").asString();
    }

    @Override
    public String instructions(JsonNode request) {
        return text(request.path("system"));
    }

    @Override
    public String task(JsonNode request) {
        return request.path("messages")
                .valueStream()
                .map(message -> text(message.path("content")))
                .collect(joining("\n"));
    }

    @Override
    public List<String> tools(JsonNode request) {
        return request.path("tools")
                .valueStream()
                .map(tool -> tool.path("name").asString())
                .toList();
    }

    @Override
    public Optional<String> mistake(JsonNode request) {
        return request.has("max_tokens") ? Optional.empty() : Optional.of("max_tokens is required");
    }

    @Override
    public int repliesSoFar(JsonNode request) {
        return (int) request.path("messages")
                .valueStream()
                .filter(message -> message.path("content")
                        .valueStream()
                        .anyMatch(block -> block.path("type").asString().equals("tool_use")))
                .count();
    }

    @Override
    public String stream(JsonNode request, List<ObjectNode> blocks) {
        String model = request.path("model").asString();
        StringBuilder stream = new StringBuilder();
        Map<String, Integer> usage = Map.of("input_tokens", 1000, "output_tokens", 100);
        Map<String, Object> message = Map.of(
                "id",
                "msg_" + UUID.randomUUID(),
                "type",
                "message",
                "role",
                "assistant",
                "model",
                model,
                "content",
                List.of(),
                "usage",
                usage);
        stream.append(event("message_start", Map.of("message", message)));
        for (int index = 0; index < blocks.size(); index++) {
            ObjectNode block = blocks.get(index);
            ObjectNode empty = block.has("text")
                    ? block.deepCopy().put("text", "")
                    : block.deepCopy().set("input", Json.object());
            Map<String, String> delta = block.has("text")
                    ? Map.of("type", "text_delta", "text", block.path("text").asString())
                    : Map.of(
                            "type",
                            "input_json_delta",
                            "partial_json",
                            block.path("input").toString());
            stream.append(event("content_block_start", Map.of("index", index, "content_block", empty)));
            stream.append(event("content_block_delta", Map.of("index", index, "delta", delta)));
            stream.append(event("content_block_stop", Map.of("index", index)));
        }
        String stopReason = blocks.getLast().has("text") ? "end_turn" : "tool_use";
        stream.append(event("message_delta", Map.of("delta", Map.of("stop_reason", stopReason), "usage", usage)));
        return stream.append(event("message_stop", Map.of())).toString();
    }
}

package dev.sagan.testing;

import static dev.sagan.testing.ScriptedModelWire.event;
import static dev.sagan.testing.ScriptedModelWire.text;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.Headers;
import dev.sagan.agents.Provider;
import dev.sagan.platform.Json;
import dev.sagan.platform.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The Responses API, for Codex. A script's tool calls become those that Codex has. */
final class ScriptedResponses implements ScriptedModelWire {
    @Override
    public Provider provider() {
        return Provider.CODEX;
    }

    @Override
    public String key(Headers headers) {
        return String.valueOf(headers.getFirst("Authorization")).replaceFirst("^Bearer ", "");
    }

    @Override
    public String session(JsonNode request) {
        return request.path("prompt_cache_key").asString();
    }

    @Override
    public String instructions(JsonNode request) {
        return said(request, "developer");
    }

    @Override
    public String task(JsonNode request) {
        return said(request, "user");
    }

    private static String said(JsonNode request, String role) {
        return request.path("input")
                .valueStream()
                .filter(item -> item.path("role").asString("").equals(role))
                .map(item -> text(item.path("content")))
                .collect(joining("\n"));
    }

    @Override
    public List<String> tools(JsonNode request) {
        return request.findValues("tools").stream()
                .flatMap(tools -> tools.findValuesAsString("name").stream())
                .toList();
    }

    @Override
    public Optional<String> mistake(JsonNode request) {
        JsonNode schema = request.at("/text/format/schema");
        return schema.isObject() && isStrict(schema)
                ? Optional.empty()
                : Optional.of("the answer's schema is not strict");
    }

    private static boolean isStrict(JsonNode schema) {
        JsonNode properties = schema.path("properties");
        boolean closed = !schema.path("additionalProperties").asBoolean(true)
                && schema.path("required").size() == properties.size();
        return (properties.isMissingNode() || closed)
                && Stream.of(
                                properties.valueStream(),
                                schema.path("anyOf").valueStream(),
                                schema.optional("items").stream())
                        .flatMap(parts -> parts)
                        .allMatch(ScriptedResponses::isStrict);
    }

    @Override
    public int repliesSoFar(JsonNode request) {
        return (int) request.path("input")
                .valueStream()
                .filter(item -> item.path("type").asString("").endsWith("_call"))
                .count();
    }

    @Override
    public String stream(JsonNode request, List<ObjectNode> blocks) {
        String id = "resp_" + UUID.randomUUID();
        Map<String, Integer> usage = Map.of("input_tokens", 1000, "output_tokens", 100, "total_tokens", 1100);
        return event(
                        "response.created",
                        Map.of(
                                "response",
                                Map.of("id", id, "model", request.path("model").asString())))
                + blocks.stream()
                        .map(block -> event("response.output_item.done", Map.of("item", item(block))))
                        .collect(joining())
                + event("response.completed", Map.of("response", Map.of("id", id, "usage", usage)));
    }

    private static Map<String, Object> item(JsonNode block) {
        if (block.has("text")) {
            return message(block.path("text").asString());
        }
        JsonNode input = block.path("input");
        String path = input.path("file_path").asString("");
        return switch (block.path("name").asString()) {
            case "StructuredOutput" -> message(input.toString());
            case "Bash" -> shell(block, input.path("command").asString());
            case "Read" -> shell(block, "cat " + Texts.shellWord(path));
            case "Write" -> {
                String lines = input.path("content")
                        .asString()
                        .lines()
                        .map(line -> "+" + line + "\n")
                        .collect(joining());
                yield script(
                        block,
                        "apply_patch",
                        "*** Begin Patch\n*** Add File: " + path + "\n" + lines + "*** End Patch");
            }
            case String tool when tool.startsWith("mcp__") -> script(block, tool, input);
            default -> throw new IllegalArgumentException("Codex has no tool like " + block.path("name"));
        };
    }

    private static Map<String, Object> shell(JsonNode block, String command) {
        return script(block, "exec_command", Map.of("cmd", command));
    }

    /** Codex's default model calls its tools from JavaScript, which a helper beside the program runs. */
    private static Map<String, Object> script(JsonNode block, String tool, Object argument) {
        String code = "// @exec: {\"yield_time_ms\": 120000}\ntext(await tools." + tool + "("
                + Json.MAPPER.writeValueAsString(argument) + "))";
        return Map.of(
                "type", "custom_tool_call", "call_id", block.path("id").asString(), "name", "exec", "input", code);
    }

    private static Map<String, Object> message(String text) {
        return Map.of(
                "type",
                "message",
                "role",
                "assistant",
                "content",
                List.of(Map.of("type", "output_text", "text", text)));
    }
}

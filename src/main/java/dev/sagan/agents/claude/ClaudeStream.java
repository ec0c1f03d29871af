package dev.sagan.agents.claude;

import static java.util.stream.Collectors.joining;

import dev.sagan.agents.FailureKind;
import dev.sagan.agents.RunFailure;
import dev.sagan.agents.program.Output;
import dev.sagan.platform.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Reads the program's {@code stream-json} output. Each release adds types and fields, so unknown ones are passed over. */
final class ClaudeStream {
    private static final List<String> TOOL_SUBJECTS = List.of("command", "file_path", "notebook_path", "pattern");

    private ClaudeStream() {}

    static List<Output> read(String line) {
        JsonNode message;
        try {
            message = Json.MAPPER.readTree(line);
        } catch (JacksonException e) {
            return List.of(Output.log(line));
        }
        return switch (text(message, "type")) {
            case "system" -> system(message);
            case "assistant", "user" -> blocks(message);
            case "result" -> result(message);
            default -> List.of();
        };
    }

    private static List<Output> system(JsonNode message) {
        return switch (text(message, "subtype")) {
            case "init" -> init(message);
            case "api_retry" -> List.of(retry(message));
            default -> List.of();
        };
    }

    private static List<Output> init(JsonNode message) {
        List<Output> outputs = new ArrayList<>(Output.began(
                text(message, "session_id"),
                "Claude Code " + text(message, "claude_code_version") + " is working, with model "
                        + text(message, "model") + "."));
        // The program would go on without the server's tools.
        message.path("mcp_servers")
                .valueStream()
                .filter(server -> text(server, "status").equals("failed"))
                .forEach(server -> outputs.add(new Output.Failure(new RunFailure(
                        FailureKind.PROGRAM_ERROR,
                        "The MCP server " + text(server, "name") + " did not start.",
                        "Check its command, and list the folders and hosts that it needs in the project's settings; then retry.",
                        null))));
        return outputs;
    }

    private static Output retry(JsonNode message) {
        return Output.log("The model's API did not answer (" + text(message, "error") + "). Retry "
                + text(message, "attempt") + " of " + text(message, "max_retries") + ".");
    }

    private static List<Output> blocks(JsonNode message) {
        boolean fromModel = text(message, "type").equals("assistant");
        List<Output> outputs = new ArrayList<>();
        for (JsonNode block : message.path("message").path("content")) {
            String type = text(block, "type");
            if (type.equals("tool_use")) {
                outputs.add(toolCall(block));
            } else if (type.equals("tool_result")) {
                outputs.add(toolResult(block));
            } else if (fromModel && !text(block, "text").isBlank()) {
                // The program puts its own errors in the model's mouth.
                outputs.add(
                        message.hasNonNull("error")
                                ? Output.log(text(block, "text"))
                                : Output.said(text(block, "text")));
            }
        }
        return outputs;
    }

    private static Output toolCall(JsonNode block) {
        JsonNode input = block.path("input");
        String subject = TOOL_SUBJECTS.stream()
                .filter(input::hasNonNull)
                .findFirst()
                .map(field -> text(input, field))
                .orElse("");
        return Output.toolCall(text(block, "id"), text(block, "name"), subject, block.get("input"));
    }

    private static Output toolResult(JsonNode block) {
        JsonNode content = block.path("content");
        String body = content.isArray()
                ? content.valueStream()
                        .map(part -> part.has("text") ? text(part, "text") : "[" + text(part, "type") + "]")
                        .collect(joining("\n"))
                : text(block, "content");
        return Output.toolResult(
                text(block, "tool_use_id"), body, block.path("is_error").asBoolean(false));
    }

    private static List<Output> result(JsonNode message) {
        // A failed call to the API ends with the subtype "success" too.
        if (message.path("is_error").asBoolean(false)
                || !text(message, "subtype").equals("success")) {
            return List.of(new Output.Failure(failure(message)));
        }
        JsonNode answer = message.hasNonNull("structured_output") ? message.get("structured_output") : null;
        return List.of(new Output.Answer(answer), new Output.TurnEnded());
    }

    private static RunFailure failure(JsonNode message) {
        String said = Stream.concat(message.path("errors").valueStream(), Stream.of(message.path("result")))
                .map(part -> part.asString(""))
                .filter(part -> !part.isBlank())
                .findFirst()
                .orElse(text(message, "subtype"));
        // The program may see for itself that the conversation is too long, and make no call.
        return said.startsWith("Prompt is too long")
                ? RunFailure.contextOverflow(said)
                : RunFailure.programError("Claude Code gave up.", said);
    }

    private static String text(JsonNode node, String field) {
        return node.path(field).asString("");
    }
}

package dev.sagan.agents.program;

import dev.sagan.agents.NewRunEvent;
import dev.sagan.agents.RunFailure;
import dev.sagan.platform.Json;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One thing that a program said. It is not redacted yet. */
public sealed interface Output {
    record Event(NewRunEvent event) implements Output {}

    /** Takes the place of an earlier one. Null withdraws it. */
    record Answer(@Nullable JsonNode value) implements Output {}

    /** The id by which the program can resume this conversation. */
    record Session(UUID id) implements Output {}

    /** The model has said all that it will, and the program has only to exit. */
    record TurnEnded() implements Output {}

    /** The program has given up, or will. */
    record Failure(RunFailure failure) implements Output {}

    /** The log line, after the session if the id is one. */
    static List<Output> began(String sessionId, String line) {
        return sessionId.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")
                ? List.of(new Session(UUID.fromString(sessionId)), log(line))
                : List.of(log(line));
    }

    static Output log(String body) {
        return new Event(NewRunEvent.log(body));
    }

    static Output said(String text) {
        return new Event(new NewRunEvent(NewRunEvent.ASSISTANT_TEXT, text, null));
    }

    /** The subject is what the tool acts on, and may be empty. */
    static Output toolCall(String id, String tool, String subject, @Nullable JsonNode input) {
        ObjectNode metadata =
                Json.object().put("tool", tool).put("toolUseId", id).set("input", input);
        return new Event(
                new NewRunEvent(NewRunEvent.TOOL_CALL, subject.isEmpty() ? tool : tool + " " + subject, metadata));
    }

    static Output toolResult(String id, String body, boolean isError) {
        return new Event(new NewRunEvent(
                NewRunEvent.TOOL_RESULT,
                body,
                Json.object().put("toolUseId", id).put("isError", isError)));
    }
}

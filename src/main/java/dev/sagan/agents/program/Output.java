package dev.sagan.agents.program;

import dev.sagan.agents.NewRunEvent;
import dev.sagan.platform.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One thing that a program said. It is not redacted yet. */
public sealed interface Output {
    record Event(NewRunEvent event) implements Output {}

    /** Takes the place of an earlier one. Null withdraws it. */
    record Answer(@Nullable JsonNode value) implements Output {}

    /** The run cannot succeed any more. The message names the cause and the fix. */
    record Failure(String message) implements Output {
        public static final Failure KEY_REFUSED =
                new Failure("The model's API refused the key (401). Enter a valid key in Settings, then retry.");

        public static Failure ofApi(String said) {
            return new Failure(
                    "The model's API failed (" + said + "). Check the model and base URL in Settings, or retry later.");
        }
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

package dev.sagan.agents;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An entry to add to a transcript. Types are an open set; each status is one, and so are the constants here. */
public record NewRunEvent(
        String eventType, @Nullable String body, @Nullable JsonNode metadata) {
    public static final String STARTED = "started";
    public static final String LOG = "log";
    public static final String ASSISTANT_TEXT = "assistant_text";

    /** The body is the tool's name and what it acts on. Metadata: {@code tool}, {@code toolUseId}, {@code input}. */
    public static final String TOOL_CALL = "tool_call";

    /** Metadata: {@code toolUseId}, {@code isError}. */
    public static final String TOOL_RESULT = "tool_result";

    public static NewRunEvent log(String body) {
        return new NewRunEvent(LOG, body, null);
    }
}

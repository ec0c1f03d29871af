package dev.sagan.web.agent;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunEvent;
import dev.sagan.inbox.Label;
import dev.sagan.platform.Texts;
import dev.sagan.todos.RequestedRun;
import dev.sagan.web.page.Live;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A run, with the part of its transcript that follows a position. An update asks only for what the page lacks.
 *
 * @param hasMore whether later entries did not fit
 */
public record AgentRunPage(
        AgentRun run,
        Label scope,
        @Nullable RequestedRun asked,
        boolean retryable,
        long after,
        List<AgentRunEvent> events,
        boolean hasMore) {
    public Live live() {
        return new Live(
                "/agent/" + run.id() + "?after="
                        + (events.isEmpty() ? after : events.getLast().position()),
                run.id(),
                null);
    }

    public static String text(AgentRunEvent event) {
        return requireNonNullElse(event.body(), "");
    }

    public static String firstLine(AgentRunEvent event) {
        return Texts.cut(text(event).strip().lines().findFirst().orElse("(nothing)"), 160);
    }

    /** A tool's arguments, one to a paragraph, with text as it was written rather than as JSON. */
    public static String input(AgentRunEvent event) {
        JsonNode metadata = event.metadata();
        if (metadata == null || metadata.path("input").isEmpty()) {
            return text(event);
        }
        return metadata.path("input")
                .propertyStream()
                .map(field -> field.getKey() + ": "
                        + (field.getValue().isString()
                                ? field.getValue().asString()
                                : field.getValue().toPrettyString()))
                .collect(joining("\n\n"));
    }

    public static boolean isError(AgentRunEvent event) {
        JsonNode metadata = event.metadata();
        return metadata != null && metadata.path("isError").asBoolean(false);
    }
}

package dev.sagan.testing;

import static dev.sagan.testing.ScriptedModelWire.event;

import dev.sagan.agents.Provider;
import dev.sagan.platform.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A reply that goes wrong, in the shape that each vendor is reported to give it. */
public enum ScriptedTrouble {
    /** It resets in an hour. */
    USAGE_LIMIT,
    /** It resets in a second. */
    BRIEF_RATE_LIMIT,
    NO_CREDIT,
    OVERLOADED,
    /** Under the status 200. */
    OVERLOADED_IN_STREAM,
    CONTEXT_OVERFLOW,
    REFUSAL;

    record Reply(int status, Map<String, String> headers, String body) {}

    Reply reply(Provider provider) {
        return provider == Provider.CODEX ? openAi() : anthropic();
    }

    private Reply anthropic() {
        String start = event(
                "message_start",
                Map.of(
                        "message",
                        Map.of(
                                "id",
                                "msg_" + UUID.randomUUID(),
                                "role",
                                "assistant",
                                "content",
                                List.of(),
                                "usage",
                                Map.of())));
        return switch (this) {
            case USAGE_LIMIT ->
                error(
                        429,
                        Map.of("anthropic-ratelimit-unified-reset", String.valueOf(inAnHour())),
                        Map.of("type", "rate_limit_error", "message", "Usage limit reached"));
            case BRIEF_RATE_LIMIT ->
                error(429, Map.of("retry-after", "1"), Map.of("type", "rate_limit_error", "message", "Too many"));
            case NO_CREDIT ->
                error(
                        400,
                        Map.of(),
                        Map.of("type", "invalid_request_error", "message", "Your credit balance is too low"));
            case OVERLOADED -> error(529, Map.of(), Map.of("type", "overloaded_error", "message", "Overloaded"));
            case OVERLOADED_IN_STREAM ->
                stream(start
                        + event("error", Map.of("error", Map.of("type", "overloaded_error", "message", "Overloaded"))));
            case CONTEXT_OVERFLOW ->
                error(
                        400,
                        Map.of(),
                        Map.of(
                                "type",
                                "invalid_request_error",
                                "message",
                                "prompt is too long: 300000 tokens > 200000 maximum"));
            case REFUSAL ->
                stream(start
                        + event("message_delta", Map.of("delta", Map.of("stop_reason", "refusal"), "usage", Map.of()))
                        + event("message_stop", Map.of()));
        };
    }

    private Reply openAi() {
        return switch (this) {
            case USAGE_LIMIT -> error(429, Map.of(), Map.of("type", "usage_limit_reached", "resets_at", inAnHour()));
            case BRIEF_RATE_LIMIT -> failed("rate_limit_exceeded", "Rate limit reached. Please try again in 0.8s.");
            case NO_CREDIT ->
                error(429, Map.of(), Map.of("type", "insufficient_quota", "code", "credit_balance_exhausted"));
            case OVERLOADED ->
                error(503, Map.of(), Map.of("type", "service_unavailable_error", "code", "server_is_overloaded"));
            case OVERLOADED_IN_STREAM -> failed("server_is_overloaded", "Overloaded");
            case CONTEXT_OVERFLOW ->
                failed("context_length_exceeded", "Your input exceeds the context window of this model.");
            case REFUSAL -> failed("invalid_prompt", "Your prompt was flagged.");
        };
    }

    private static long inAnHour() {
        return Instant.now().plus(Duration.ofHours(1)).getEpochSecond();
    }

    private static Reply failed(String code, String message) {
        return stream(event(
                "response.failed",
                Map.of("response", Map.of("id", "resp_0", "error", Map.of("code", code, "message", message)))));
    }

    private static Reply stream(String events) {
        return new Reply(200, Map.of(), events);
    }

    private static Reply error(int status, Map<String, String> headers, Map<String, Object> error) {
        return new Reply(status, headers, Json.MAPPER.writeValueAsString(Map.of("type", "error", "error", error)));
    }
}

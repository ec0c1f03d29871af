package dev.sagan.agents;

import dev.sagan.platform.gateway.ModelAccess;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a reply of a model's API says is wrong. The vendors' errors are read by one set of rules, as they are much alike
 * and a proxy may pass on either's.
 *
 * @param resetsAt when a rate limit ends, if the reply says
 */
record ApiTrouble(RunFailure failure, @Nullable Instant resetsAt) {
    // Both vendors send some of these with the status of a rate limit, but waiting does not help.
    private static final Pattern NO_CREDIT = words(
            "billing_error|insufficient_quota|credit.balance|spend_limit|usage_not_included|specified (workspace )?API usage limits");
    private static final Pattern TOO_LONG = words(
            "context_length_exceeded|prompt is too long|request.too.large|exceeds? (the )?context (window|limit)");
    private static final Pattern REFUSED = words("invalid_prompt|\\w+_policy|content_policy_violation|content.filter");
    private static final Pattern RATE_LIMIT = words("rate_limit|usage_limit_reached");
    private static final Pattern OVERLOADED = words("overloaded|server_error|api_error|timeout_error|slow_down");
    private static final Pattern TRY_AGAIN = words("try again in (\\d{1,6}(?:\\.\\d+)?) ?(ms|s)");
    private static final Duration LONGEST_WAIT = Duration.ofDays(8);

    static Optional<ApiTrouble> in(ModelAccess.Reply reply, Instant now) {
        JsonNode body = reply.body();
        JsonNode error = Stream.of(body.path("error"), body.at("/response/error"))
                .filter(JsonNode::isObject)
                .findFirst()
                .orElse(body);
        if (reply.status() < 300 && error.equals(body) && !text(body, "/type").equals("error")) {
            return refusal(body).map(said -> new ApiTrouble(refused(said), null));
        }
        String said = Stream.of("/type", "/code", "/details/error_code", "/message", "/detail", "")
                .map(part -> text(error, part))
                .filter(part -> !part.isBlank())
                .distinct()
                .collect(Collectors.joining(": "));
        RunFailure failure = classify(reply.status(), said, ("HTTP " + reply.status() + " " + said).strip());
        return Optional.of(new ApiTrouble(
                failure, failure.kind() == FailureKind.RATE_LIMIT ? reset(reply.headers(), error, now) : null));
    }

    /** Whether this event closes a reply that the model gave in full. */
    static boolean endsWell(JsonNode event) {
        return text(event, "/type").equals("response.completed")
                || !text(event, "/delta/stop_reason").isEmpty();
    }

    /** The programs can get over these alone, by compacting the conversation or leaving out an option. */
    boolean mayPass() {
        return failure.kind() == FailureKind.CONTEXT_OVERFLOW || failure.kind() == FailureKind.API_ERROR;
    }

    private static RunFailure classify(int status, String said, String evidence) {
        if (status == 402 || NO_CREDIT.matcher(said).find()) {
            return new RunFailure(
                    FailureKind.NO_CREDIT,
                    "The key's account has no credit left, or has reached its spending limit.",
                    "Add credit or raise the limit with the model's vendor, then retry.",
                    evidence);
        }
        if (status == 413 || TOO_LONG.matcher(said).find()) {
            return RunFailure.contextOverflow(evidence);
        }
        if (REFUSED.matcher(said).find()) {
            return refused(evidence);
        }
        if (status == 401 || status == 403) {
            return RunFailure.badKey(evidence);
        }
        if (status == 429 || RATE_LIMIT.matcher(said).find()) {
            return rateLimit(evidence);
        }
        if (status >= 500
                || status == 408
                || (status < 300 && OVERLOADED.matcher(said).find())) {
            return new RunFailure(
                    FailureKind.OVERLOADED,
                    "The model's API is overloaded or cannot be reached.",
                    "Check the vendor's status page, the network and the base URL in Settings; then retry.",
                    evidence);
        }
        return new RunFailure(
                FailureKind.API_ERROR,
                "The model's API rejected a call.",
                "Check the model and the base URL in Settings, then retry.",
                evidence);
    }

    static RunFailure rateLimit(@Nullable String evidence) {
        return new RunFailure(
                FailureKind.RATE_LIMIT,
                "The key has reached a rate or usage limit.",
                "Wait for the reset, or raise the limit with the model's vendor.",
                evidence);
    }

    private static RunFailure refused(String evidence) {
        return new RunFailure(
                FailureKind.REFUSAL,
                "The model declined the task under its vendor's usage policy.",
                "Read the transcript. If the task was misread, say more plainly what it is for; then retry.",
                evidence);
    }

    private static Optional<String> refusal(JsonNode event) {
        if (text(event, "/delta/stop_reason").equals("refusal")
                || text(event, "/stop_reason").equals("refusal")) {
            return Optional.of("stop_reason: refusal");
        }
        if (text(event, "/response/incomplete_details/reason").equals("content_filter")) {
            return Optional.of("incomplete: content_filter");
        }
        return event.at("/item/content")
                .valueStream()
                .map(part -> text(part, "/refusal"))
                .filter(said -> !said.isBlank())
                .findFirst();
    }

    private static @Nullable Instant reset(HttpHeaders headers, JsonNode error, Instant now) {
        Optional<Double> spoken = TRY_AGAIN
                .matcher(text(error, "/message"))
                .results()
                .findFirst()
                .map(match ->
                        Double.parseDouble(match.group(1)) / (match.group(2).equals("ms") ? 1000 : 1));
        Stream<Double> delays = Stream.of(
                        number(headers.firstValue("retry-after").orElse("")),
                        number(text(error, "/resets_in_seconds")),
                        spoken)
                .flatMap(Optional::stream);
        Stream<Double> moments = Stream.of(
                        number(headers.firstValue("anthropic-ratelimit-unified-reset")
                                .orElse("")),
                        number(text(error, "/resets_at")))
                .flatMap(Optional::stream);
        // A delay comes first, as it holds whatever this machine's clock says.
        return Stream.concat(delays, moments.map(moment -> moment - now.getEpochSecond()))
                .filter(seconds -> seconds > 0)
                .findFirst()
                .map(seconds -> now.plusSeconds(Math.min((long) Math.ceil(seconds), LONGEST_WAIT.toSeconds())))
                .orElse(null);
    }

    private static Optional<Double> number(String text) {
        return text.matches("\\d{1,12}(\\.\\d+)?") ? Optional.of(Double.parseDouble(text)) : Optional.empty();
    }

    private static String text(JsonNode node, String pointer) {
        JsonNode value = node.at(pointer);
        return value.isString() || value.isNumber() ? value.asString() : "";
    }

    private static Pattern words(String pattern) {
        return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
    }
}

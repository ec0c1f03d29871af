package dev.sagan.agents.program;

import dev.sagan.agents.Tokens;
import dev.sagan.platform.gateway.ModelAccess;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The API that a program calls, as far as the gateway must know it. */
public interface ModelApi {
    String defaultBaseUrl();

    /** The paths under the base URL that are model calls. */
    Set<String> paths();

    /** Where a call to this path goes, if it is a model call. */
    default Optional<String> url(String baseUrl, String path) {
        return paths().contains(path) ? Optional.of(baseUrl.replaceFirst("/+$", "") + path) : Optional.empty();
    }

    /** What this call asks the vendor to do that no reply's tokens would pay for, or that reaches other hosts. */
    Optional<String> unmetered(JsonNode call);

    ModelAccess.Credential credential(String apiKey);

    /** What a reply has used so far, as far as this event of its stream, or its whole body, says. */
    Tokens usage(JsonNode event);

    /** The model that a reply is from, if this event names it. */
    Optional<String> model(JsonNode event);

    /** The first of the call's tools whose type begins in this way. */
    static Optional<String> toolIn(JsonNode call, Pattern type) {
        return call.path("tools")
                .valueStream()
                .map(tool -> type.matcher(tool.path("type").asString("")))
                .filter(Matcher::lookingAt)
                .map(found -> "the vendor's tool " + found.group())
                .findFirst();
    }
}

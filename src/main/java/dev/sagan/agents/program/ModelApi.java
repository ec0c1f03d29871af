package dev.sagan.agents.program;

import dev.sagan.agents.Tokens;
import dev.sagan.platform.gateway.ModelAccess;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The API that a program calls, as far as the gateway must know it. */
public interface ModelApi {
    String defaultBaseUrl();

    /** The paths under the base URL that are model calls. */
    Set<String> paths();

    ModelAccess.Credential credential(String apiKey);

    /** What a reply has used so far, as far as this event of its stream, or its whole body, says. */
    Tokens usage(JsonNode event);

    /** The model that a reply is from, if this event names it. */
    Optional<String> model(JsonNode event);
}

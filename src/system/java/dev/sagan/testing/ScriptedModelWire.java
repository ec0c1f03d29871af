package dev.sagan.testing;

import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.Headers;
import dev.sagan.agents.Provider;
import dev.sagan.platform.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** How one API puts what {@link ScriptedModel} reads and says. Every reply uses 1,000 tokens of input and 100 of output. */
interface ScriptedModelWire {
    Provider provider();

    String key(Headers headers);

    /** The same for every request of a run. */
    String session(JsonNode request);

    String instructions(JsonNode request);

    String task(JsonNode request);

    List<String> tools(JsonNode request);

    /** Why the real API would refuse the request. */
    Optional<String> mistake(JsonNode request);

    int repliesSoFar(JsonNode request);

    /** The blocks are those of the Messages API. */
    String stream(JsonNode request, List<ObjectNode> blocks);

    static String text(JsonNode content) {
        return content.isArray()
                ? content.valueStream()
                        .map(block -> block.path("text").asString(""))
                        .collect(joining("\n"))
                : content.asString("");
    }

    static String event(String type, Map<String, Object> fields) {
        ObjectNode data = Json.MAPPER.valueToTree(fields);
        return "event: " + type + "\ndata: " + data.put("type", type) + "\n\n";
    }
}

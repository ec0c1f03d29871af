package dev.sagan.platform.gateway;

import java.net.http.HttpHeaders;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** One run's use of its model's API. */
public interface ModelAccess {
    /** Where a call to this path goes, if it is a model call. */
    Optional<String> url(String path);

    /** Asked before each call, as a login changes. It may be refused. */
    Credential credential();

    /** Asked before each call: why it may not be made. */
    Optional<String> refusal(JsonNode call);

    /** For one reply. It is given each event of a stream, or else the whole body, before the sandbox is. */
    Consumer<JsonNode> meter();

    /** Is shown each event of a stream, or else the whole body, before the sandbox is. */
    default void witness(Reply reply) {}

    /** Part of a reply, without the key. A body that is not JSON is one string. An API that cannot be reached gives 502. */
    record Reply(String path, int status, HttpHeaders headers, JsonNode body) {}

    /** The header that carries the key, and any that go with it. */
    record Credential(String header, String prefix, String key, Map<String, String> otherHeaders) {
        public Credential(String header, String prefix, String key) {
            this(header, prefix, key, Map.of());
        }

        @Override
        public String toString() {
            return "A key in " + header;
        }
    }
}

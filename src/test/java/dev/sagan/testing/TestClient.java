package dev.sagan.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.access.LocalToken;
import dev.sagan.platform.Json;
import dev.sagan.platform.SaganHome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/** Calls a server over real HTTP. It follows no redirect and keeps no cookie, so a test sees and sends each by itself. */
public record TestClient(URI server, Map<String, String> headers) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Reply(int status, java.net.http.HttpHeaders headers, String text) {
        public JsonNode json() {
            return Json.MAPPER.readTree(text);
        }

        /** The body of a reply that must be a success. */
        public JsonNode ok() {
            assertThat(status).as(text).isEqualTo(200);
            return json();
        }

        /** The status and the error's code, as in "404 not_found". */
        public String refusal() {
            return status + " " + json().path("error").asString("");
        }

        public String header(String name) {
            return headers.firstValue(name).orElse(null);
        }
    }

    public static TestClient anonymous() {
        return new TestClient(TestServer.shared().url(), Map.of());
    }

    /** With the home's own token, which may approve. */
    public static TestClient owner() {
        try {
            return anonymous()
                    .bearer(LocalToken.read(TestServer.service(SaganHome.class)).orElseThrow());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static TestClient withoutApproveScope() {
        return anonymous()
                .bearer(owner().post("/api/account/api-tokens", Map.of("name", "a script"))
                        .ok()
                        .at("/token/plaintext")
                        .asString());
    }

    public TestClient bearer(String token) {
        return with("Authorization", "Bearer " + token);
    }

    public TestClient with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new TestClient(server, more);
    }

    public Reply get(String path) {
        return send("GET", path, "");
    }

    public Reply post(String path, Object body) {
        return send("POST", path, body);
    }

    public Reply patch(String path, Object body) {
        return send("PATCH", path, body);
    }

    /** A body that is text is sent as it is; any other as JSON. */
    public Reply send(String method, String path, Object body) {
        String text = body instanceof String raw ? raw : Json.MAPPER.writeValueAsString(body);
        HttpRequest.Builder request = HttpRequest.newBuilder(server.resolve(path))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(text));
        headers.forEach(request::setHeader);
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .orTimeout(2, TimeUnit.MINUTES)
                .join();
        return new Reply(response.statusCode(), response.headers(), response.body());
    }
}

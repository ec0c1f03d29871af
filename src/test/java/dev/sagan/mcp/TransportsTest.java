package dev.sagan.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TransportsTest {
    private static final Map<String, Object> PING = Map.of("jsonrpc", "2.0", "id", 1, "method", "ping");

    @Test
    void stdioOffersTheSameToolsAsHttpAndKeepsTextIntact() throws IOException {
        try (ToolClient stdio = ToolClient.overStdio();
                ToolClient http = ToolClient.overHttp(TestServer.shared())) {
            String body = "Zwei Zeilen:\nGröße ≥ 5 🙂";
            int number = stdio.call("file_idea", Map.of("title", "Over stdio", "body", body))
                    .path("number")
                    .asInt();

            assertThat(stdio.sdk().listTools()).isEqualTo(http.sdk().listTools());
            assertThat(stdio.call("get_experiment", Map.of("number", number))
                            .path("body")
                            .asString())
                    .isEqualTo(body);
            assertThat(stdio.refusal("read_job_log", Map.of("number", number))).contains("has not started a job");
        }
    }

    @Test
    void httpTakesAnyGoodBearerTokenAndNoCookie() {
        String link = TestClient.owner()
                .post("/api/auth/sign-in-links", Map.of())
                .ok()
                .path("path")
                .asString();
        String cookie = TestClient.anonymous().get(link).header("Set-Cookie").split(";", 2)[0];
        TestClient browser = TestClient.anonymous().with("Cookie", cookie);
        browser.get("/api/auth/me").ok();

        assertThat(ping(TestClient.withoutApproveScope()).ok().has("result")).isTrue();
        assertThat(List.of(
                        browser, TestClient.anonymous(), TestClient.anonymous().bearer("sk_unknown")))
                .allSatisfy(client -> assertThat(ping(client).refusal()).isEqualTo("401 unauthorized"));
    }

    private static TestClient.Reply ping(TestClient client) {
        return client.with("Accept", "application/json, text/event-stream").post("/mcp", PING);
    }
}

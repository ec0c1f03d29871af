package dev.sagan.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.testing.TestClient;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Tasks that no agent touches. */
class TodoRoutesTest {
    private final TestClient owner = TestClient.owner();

    @Test
    void aTaskIsFiledChangedAndArchived() {
        JsonNode filed = owner.post("/api/todos", Map.of("text", "Tidy <b>the</b> loader", "bodyMd", "Soon"))
                .ok()
                .get("todo");
        String id = filed.get("id").asString();
        String path = "/api/todos/" + id;
        assertThat(filed.get("status").asString()).isEqualTo("inbox");
        assertThat(filed.get("priority").asString()).isEqualTo("normal");
        assertThat(filed.get("linkedId").isNull()).isTrue();
        assertThat(owner.get(filed.get("href").asString()).text()).contains("Tidy &lt;b&gt;the");

        assertThat(owner.patch(path, Map.of("status", "blocked"))
                        .ok()
                        .at("/todo/bodyMd")
                        .asString())
                .isEqualTo("Soon");
        assertThat(owner.get("/api/approvals").text()).contains("blocked-todo-" + id);
        assertThat(owner.get("/").text()).contains("blocked-todo-" + id);
        assertThat(owner.post(path + "/retry", Map.of()).json().get("error").asString())
                .isEqualTo("wrong_status");
        assertThat(owner.get("/api/todos").text()).contains(id);

        owner.send("DELETE", path, Map.of()).ok();
        assertThat(owner.get("/api/todos").text() + owner.get("/api/approvals").text())
                .doesNotContain(id);
        assertThat(owner.get(path).ok().at("/todo/status").asString()).isEqualTo("archived");
    }

    @Test
    void badInputIsRefused() {
        assertThat(owner.post("/api/todos", Map.of("text", " ")).status()).isEqualTo(400);
        assertThat(owner.post("/api/todos", Map.of("text", "x".repeat(501))).status())
                .isEqualTo(400);
        assertThat(owner.post("/api/todos", Map.of("text", "x", "linkedKind", "experiment"))
                        .status())
                .isEqualTo(400);
        assertThat(owner.post(
                                "/api/todos",
                                Map.of("text", "x", "linkedKind", "experiment", "linkedId", UUID.randomUUID()))
                        .status())
                .isEqualTo(404);
        assertThat(owner.post(
                                "/api/agent-runs",
                                Map.of(
                                        "kind",
                                        "qa",
                                        "request",
                                        "Why?",
                                        "scopeEntityKind",
                                        "todo",
                                        "scopeEntityId",
                                        UUID.randomUUID()))
                        .status())
                .isEqualTo(404);
        assertThat(TestClient.withoutApproveScope()
                        .post("/api/agent-runs", Map.of("kind", "apply", "request", "Do it"))
                        .status())
                .isEqualTo(403);
    }
}

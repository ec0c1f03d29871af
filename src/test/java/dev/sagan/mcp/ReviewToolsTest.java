package dev.sagan.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.access.Account;
import dev.sagan.testing.Guests;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestServer;
import dev.sagan.timeline.Entity;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReviewToolsTest {
    @Test
    void theOwnersAgentProposesAndQueuesAFollowUp() throws IOException {
        JsonNode filed = TestClient.owner()
                .post("/api/experiments", Map.of("title", "Is it high?", "status", "reviewing"))
                .ok()
                .path("experiment");
        int number = filed.path("number").asInt();
        Guests.of(Entity.experiment(UUID.fromString(filed.path("id").asString())), Account.Role.MENTOR);
        try (ToolClient client = ToolClient.overHttp(TestServer.shared())) {
            assertThat(client.refusal("comment", Map.of("number", number, "body", "In your name")))
                    .contains("A mentor reads");
            String id = client.call("comment", Map.of("number", number, "body", "More seeds", "followUp", true))
                    .path("id")
                    .asString();
            assertThat(client.refusal("improve", Map.of("number", number))).contains("nothing to improve on");

            assertThat(client.call("queue_followups", Map.of("number", number, "followUps", List.of(id)))
                            .path("status")
                            .asString())
                    .isEqualTo("followups_running");

            assertThat(client.call("read_review", Map.of("number", number))
                            .at("/comments/0/resolved")
                            .asBoolean())
                    .isTrue();
        }
    }
}

package dev.sagan.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReviewToolsTest {
    @Test
    void theOwnersAgentProposesAndQueuesAFollowUp() throws IOException {
        int number = TestClient.owner()
                .post("/api/experiments", Map.of("title", "Is it high?", "status", "reviewing"))
                .ok()
                .at("/experiment/number")
                .asInt();
        try (ToolClient client = ToolClient.overHttp(TestServer.shared())) {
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

package dev.sagan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.Json;
import dev.sagan.testing.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class McpCommandTest {
    private static final String PING = "{\"jsonrpc\": \"2.0\", \"id\": 7, \"method\": \"ping\"}\n";

    @TempDir
    Path folder;

    @Test
    void standardOutputHoldsOneReplyForEachRequestAndNothingElse() {
        String notification = "{\"jsonrpc\": \"2.0\", \"method\": \"notifications/initialized\"}\n";
        String unknown = "{\"jsonrpc\": \"2.0\", \"id\": 8, \"method\": \"no/such\"}\n";

        String out = TestShell.onSharedServer(folder)
                .piping(notification + "\nnot JSON\n" + PING + unknown)
                .run("mcp")
                .succeeded()
                .out();

        assertThat(out.lines()
                        .map(Json.MAPPER::readTree)
                        .map(reply ->
                                reply.get("id") + " " + reply.at("/error/code").asInt(0)))
                .containsExactlyInAnyOrder("null -32700", "7 0", "8 -32601");
    }

    @Test
    void aTokenThatTheNamedServerRefusesIsAnErrorWithTheFix() {
        JsonNode reply = TestShell.onSharedServer(folder)
                .piping(PING)
                .run("mcp", "--base-url", TestServer.shared().url().toString(), "--token", "sk_unknown")
                .json();

        assertThat(reply.path("id").asInt()).isEqualTo(7);
        assertThat(reply.at("/error/message").asString()).contains("401", "sagan token create");
    }
}

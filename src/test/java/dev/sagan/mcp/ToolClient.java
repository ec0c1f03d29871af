package dev.sagan.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.SaganServer;
import dev.sagan.access.LocalToken;
import dev.sagan.cli.Main;
import dev.sagan.platform.Json;
import dev.sagan.platform.SaganHome;
import dev.sagan.testing.TestServer;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The SDK's client, with the home's own token, which may approve. */
public record ToolClient(McpSyncClient sdk) implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    public static ToolClient overHttp(SaganServer server) throws IOException {
        String token = LocalToken.read(server.service(SaganHome.class)).orElseThrow();
        return connect(HttpClientStreamableHttpTransport.builder(server.url().toString())
                .requestBuilder(HttpRequest.newBuilder().header("Authorization", "Bearer " + token))
                .build());
    }

    static ToolClient overStdio() {
        List<String> command = saganMcp();
        ServerParameters program = ServerParameters.builder(command.getFirst())
                .args(command.subList(1, command.size()))
                .build();
        return connect(new StdioClientTransport(program, McpJsonDefaults.getMapper()));
    }

    /** {@code sagan mcp} on the shared server's home, with nothing else in its environment. */
    static List<String> saganMcp() {
        return List.of(
                "/usr/bin/env",
                "-i",
                "LANG=C.UTF-8",
                "SAGAN_HOME=" + TestServer.service(SaganHome.class).root(),
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "mcp");
    }

    private static ToolClient connect(McpClientTransport transport) {
        McpSyncClient sdk = McpClient.sync(transport)
                .initializationTimeout(PATIENCE)
                .requestTimeout(PATIENCE)
                .build();
        sdk.initialize();
        return new ToolClient(sdk);
    }

    public JsonNode call(String tool, Map<String, Object> arguments) {
        return Json.MAPPER.readTree(text(tool, arguments, false));
    }

    public String refusal(String tool, Map<String, Object> arguments) {
        return text(tool, arguments, true);
    }

    private String text(String tool, Map<String, Object> arguments, boolean isError) {
        CallToolResult result =
                sdk.callTool(CallToolRequest.builder(tool).arguments(arguments).build());
        String text = ((TextContent) result.content().getFirst()).text();
        assertThat(result.isError()).as(text).isEqualTo(isError);
        return text;
    }

    @Override
    public void close() {
        sdk.closeGracefully();
    }
}

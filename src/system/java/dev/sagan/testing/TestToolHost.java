package dev.sagan.testing;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sagan.platform.Json;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** An MCP server on loopback, over HTTP, with the one tool {@code probe}. */
public final class TestToolHost implements AutoCloseable {
    public static final String REPLY = "the remote server answers";

    private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);

    public TestToolHost() throws IOException {
        server.createContext("/mcp", TestToolHost::handle);
        server.start();
    }

    public String address() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    private static void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            JsonNode request = Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes());
            if (!request.has("id")) {
                exchange.sendResponseHeaders(request.has("method") ? 202 : 405, -1);
                return;
            }
            Map<String, Object> result = switch (request.path("method").asString()) {
                case "initialize" ->
                    Map.of(
                            "protocolVersion",
                            "2025-06-18",
                            "capabilities",
                            Map.of("tools", Map.of()),
                            "serverInfo",
                            Map.of("name", "remote", "version", "1"));
                case "tools/list" ->
                    Map.of("tools", List.of(Map.of("name", "probe", "inputSchema", Map.of("type", "object"))));
                case "tools/call" -> Map.of("content", List.of(Map.of("type", "text", "text", REPLY)));
                default -> Map.of();
            };
            byte[] reply =
                    Json.MAPPER.writeValueAsBytes(Map.of("jsonrpc", "2.0", "id", request.path("id"), "result", result));
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

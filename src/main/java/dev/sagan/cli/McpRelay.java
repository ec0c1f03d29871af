package dev.sagan.cli;

import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.StartupException;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Passes JSON-RPC messages to the server's {@code /mcp}. None is sent twice, as a tool's call has no idempotency key. */
final class McpRelay implements AutoCloseable {
    private final Server server;
    private final HttpClient http;

    McpRelay(Server server, Duration connectTimeout) {
        this.server = server;
        // It follows no redirect, so the token goes only where it was meant to.
        this.http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(connectTimeout)
                .build();
    }

    /** Every request gets a reply, whatever became of the server; a notification gets none. */
    Optional<JsonNode> replyTo(String line) {
        JsonNode message = parse(line);
        if (!message.isObject()) {
            int code = message.isMissingNode() ? ErrorCodes.PARSE_ERROR : ErrorCodes.INVALID_REQUEST;
            return Optional.of(error(message, code, "Send one JSON-RPC object on each line."));
        }
        JsonNode reply = forward(message);
        return message.has("id") && message.has("method") ? Optional.of(reply) : Optional.empty();
    }

    private JsonNode forward(JsonNode message) {
        try {
            return send(message, endpoint());
        } catch (Refusal | StartupException | IOException failure) {
            return error(message, ErrorCodes.INTERNAL_ERROR, String.valueOf(failure.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return error(message, ErrorCodes.INTERNAL_ERROR, "sagan mcp is stopping.");
        }
    }

    /** Looked up for each message, because a client's session outlasts restarts of the server. */
    private synchronized Server.Endpoint endpoint() throws IOException, InterruptedException {
        server.forget();
        return server.endpoint();
    }

    private JsonNode send(JsonNode message, Server.Endpoint endpoint) throws InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(endpoint.url() + "/mcp"))
                .header("Authorization", "Bearer " + endpoint.token())
                .header("Content-Type", "application/json; charset=utf-8")
                .header("Accept", "application/json, text/event-stream")
                .POST(BodyPublishers.ofString(message.toString()))
                .build();
        String problem;
        try {
            HttpResponse<String> response = http.send(request, BodyHandlers.ofString());
            JsonNode reply = parse(response.body());
            if (reply.has("jsonrpc")) {
                return reply;
            }
            problem = request.uri() + " answered HTTP " + response.statusCode() + ". "
                    + reply.path("message").asString("Check the server's address.");
        } catch (ConnectException | HttpConnectTimeoutException e) {
            problem = "Cannot reach " + endpoint + ". Check the address, and that the server is running.";
        } catch (IOException e) {
            problem = "Lost the server at " + endpoint
                    + ". The call may have taken effect, so look before you repeat it.";
        }
        return error(message, ErrorCodes.INTERNAL_ERROR, problem);
    }

    private static JsonNode parse(String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }

    private static JsonNode error(JsonNode request, int code, String text) {
        ObjectNode reply = Json.object().put("jsonrpc", "2.0").set("id", request.get("id"));
        return reply.set("error", Json.object().put("code", code).put("message", text));
    }

    @Override
    public void close() {
        http.shutdownNow();
    }
}

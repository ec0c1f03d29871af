package dev.sagan.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sagan.agents.Provider;
import dev.sagan.platform.Json;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import tools.jackson.databind.JsonNode;

/** A stand-in for a subscription's API: it takes any credential, keeps each call, and has the {@link ScriptedModel} reply. */
public final class ScriptedSubscription implements AutoCloseable {
    public static final String ACCOUNT = "a-made-up-workspace";

    public record Call(Headers headers, JsonNode body) {}

    private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final List<Call> calls = new CopyOnWriteArrayList<>();

    public ScriptedSubscription(ScriptedModel model) throws IOException {
        server.createContext("/v1/user-auth-credential/whoami", exchange -> {
            boolean revoked =
                    exchange.getRequestHeaders().getFirst("Authorization").contains("revoked");
            send(
                    exchange,
                    revoked ? 401 : 200,
                    "application/json",
                    revoked ? "{}" : "{\"chatgpt_account_id\": \"" + ACCOUNT + "\"}");
        });
        server.createContext("/v1", exchange -> pass(exchange, model));
        server.setExecutor(threads);
        server.start();
    }

    public String baseUrl(Provider provider) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + (provider == Provider.CODEX ? "/v1" : "");
    }

    public List<Call> calls() {
        return List.copyOf(calls);
    }

    private void pass(HttpExchange exchange, ScriptedModel model) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        calls.add(new Call(exchange.getRequestHeaders(), Json.MAPPER.readTree(body)));
        HttpRequest onward = HttpRequest.newBuilder(URI.create(model.baseUrl() + exchange.getRequestURI()))
                .header("x-api-key", ScriptedModel.API_KEY)
                .header("Authorization", "Bearer " + ScriptedModel.API_KEY)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        HttpResponse<String> reply =
                client.sendAsync(onward, HttpResponse.BodyHandlers.ofString()).join();
        send(
                exchange,
                reply.statusCode(),
                reply.headers().firstValue("Content-Type").orElseThrow(),
                reply.body());
    }

    private static void send(HttpExchange exchange, int status, String contentType, String body) throws IOException {
        try (exchange) {
            byte[] bytes = body.getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", contentType);
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    @Override
    public void close() {
        client.shutdownNow();
        threads.shutdownNow();
        server.stop(0);
    }
}

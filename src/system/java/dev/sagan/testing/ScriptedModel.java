package dev.sagan.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sagan.SaganServer;
import dev.sagan.agents.AgentProviders;
import dev.sagan.agents.Role;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A stand-in for the Messages API on loopback, for the real Claude Code to talk to. Each run takes the next
 * conversation that was queued for its role:
 *
 * <pre>{@code
 * model.enableIn(server);
 * model.next(Role.IMPLEMENTER).say("Adding it.").bash("echo hi > a.txt").answer(new ImplementerReport(true, "Done."));
 * }</pre>
 */
public final class ScriptedModel implements AutoCloseable {
    /** Not shaped like a real key, so only knowing it can get it redacted. */
    public static final String API_KEY = "made-up-key-for-the-scripted-model";

    private static final Pattern ROLE = Pattern.compile("Your role in Sagan: (\\w+)");

    /** What a run's first request held. */
    public record Prompt(Role role, String instructions, String task, List<String> tools, String model) {}

    private record Queued(Role role, String taskContains, ScriptedModelConversation conversation) {}

    private final HttpServer server;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final List<Queued> queued = new ArrayList<>();
    private final Map<String, ScriptedModelConversation> bySession = new ConcurrentHashMap<>();
    private final List<Prompt> prompts = new CopyOnWriteArrayList<>();

    private ScriptedModel() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/v1/messages", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    public static ScriptedModel start() {
        try {
            return new ScriptedModel();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String baseUrl() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Enables the pinned Claude Code in the server, pointed at this model. */
    public void enableIn(SaganServer sagan) {
        sagan.service(AgentProviders.class).enableClaudeCode(Programs.claudeCode(), API_KEY, baseUrl(), null);
    }

    /** Queues a conversation. Script it before the run is asked for. */
    public ScriptedModelConversation next(Role role) {
        return next(role, "");
    }

    /** For runs of one role that work at once: only a run whose task holds the text takes this conversation. */
    public synchronized ScriptedModelConversation next(Role role, String taskContains) {
        ScriptedModelConversation conversation = new ScriptedModelConversation();
        queued.add(new Queued(role, taskContains, conversation));
        return conversation;
    }

    /** One for each run of the role, oldest first. */
    public List<Prompt> prompts(Role role) {
        return prompts.stream().filter(prompt -> prompt.role() == role).toList();
    }

    private synchronized ScriptedModelConversation take(Role role, String task) {
        Optional<Queued> first = queued.stream()
                .filter(next -> next.role() == role && task.contains(next.taskContains()))
                .findFirst();
        first.ifPresent(queued::remove);
        return first.map(Queued::conversation).orElse(null);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            JsonNode request = Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes());
            if (!API_KEY.equals(exchange.getRequestHeaders().getFirst("x-api-key"))) {
                refuse(exchange, 401, "authentication_error", "invalid x-api-key");
                return;
            }
            String session = request.path("metadata").path("user_id").asString();
            ScriptedModelConversation conversation = bySession.computeIfAbsent(session, absent -> begin(request));
            if (conversation == null) {
                refuse(exchange, 400, "invalid_request_error", "the test scripted no conversation for this run");
                return;
            }
            List<ObjectNode> reply =
                    conversation.reply((int) messages(request, "assistant").count());
            send(
                    exchange,
                    200,
                    "text/event-stream",
                    stream(request.path("model").asString(), reply));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private ScriptedModelConversation begin(JsonNode request) {
        String instructions = text(request.path("system"));
        Matcher named = ROLE.matcher(instructions);
        if (!named.find()) {
            return null;
        }
        Role role = Coded.parse(Role.class, named.group(1));
        String task = request.path("messages")
                .valueStream()
                .map(message -> text(message.path("content")))
                .collect(joining("\n"));
        List<String> tools = request.path("tools")
                .valueStream()
                .map(tool -> tool.path("name").asString())
                .toList();
        prompts.add(new Prompt(
                role, instructions, task, tools, request.path("model").asString()));
        return take(role, task);
    }

    private static Stream<JsonNode> messages(JsonNode request, String role) {
        return request.path("messages")
                .valueStream()
                .filter(message -> message.path("role").asString().equals(role));
    }

    private static String text(JsonNode content) {
        return content.isArray()
                ? content.valueStream()
                        .map(block -> block.path("text").asString(""))
                        .collect(joining("\n"))
                : content.asString("");
    }

    private static String stream(String model, List<ObjectNode> blocks) {
        StringBuilder stream = new StringBuilder();
        Map<String, Integer> usage = Map.of("input_tokens", 1000, "output_tokens", 100);
        Map<String, Object> message = Map.of(
                "id",
                "msg_" + UUID.randomUUID(),
                "type",
                "message",
                "role",
                "assistant",
                "model",
                model,
                "content",
                List.of(),
                "usage",
                usage);
        stream.append(event("message_start", Map.of("message", message)));
        for (int index = 0; index < blocks.size(); index++) {
            ObjectNode block = blocks.get(index);
            ObjectNode empty = block.has("text")
                    ? block.deepCopy().put("text", "")
                    : block.deepCopy().set("input", Json.object());
            Map<String, String> delta = block.has("text")
                    ? Map.of("type", "text_delta", "text", block.path("text").asString())
                    : Map.of(
                            "type",
                            "input_json_delta",
                            "partial_json",
                            block.path("input").toString());
            stream.append(event("content_block_start", Map.of("index", index, "content_block", empty)));
            stream.append(event("content_block_delta", Map.of("index", index, "delta", delta)));
            stream.append(event("content_block_stop", Map.of("index", index)));
        }
        String stopReason = blocks.getLast().has("text") ? "end_turn" : "tool_use";
        stream.append(event("message_delta", Map.of("delta", Map.of("stop_reason", stopReason), "usage", usage)));
        return stream.append(event("message_stop", Map.of())).toString();
    }

    private static String event(String type, Map<String, Object> fields) {
        ObjectNode data = Json.MAPPER.valueToTree(fields);
        return "event: " + type + "\ndata: " + data.put("type", type) + "\n\n";
    }

    private static void refuse(HttpExchange exchange, int status, String type, String message) throws IOException {
        Map<String, Object> body = Map.of("type", "error", "error", Map.of("type", type, "message", message));
        send(exchange, status, "application/json", Json.MAPPER.writeValueAsString(body));
    }

    private static void send(HttpExchange exchange, int status, String contentType, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", contentType);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }
}

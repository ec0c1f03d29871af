package dev.sagan.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sagan.SaganServer;
import dev.sagan.agents.AgentProviders;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.Provider;
import dev.sagan.agents.ProviderSetup;
import dev.sagan.agents.Role;
import dev.sagan.agents.SignIn;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
 * A stand-in for both model APIs on loopback, for the real programs to talk to. Each run takes the next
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
    public record Prompt(
            Role role, String instructions, String task, List<String> tools, String model, Provider provider) {}

    private record Queued(Role role, String taskContains, ScriptedModelConversation conversation) {}

    private final HttpServer server;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final List<Queued> queued = new ArrayList<>();
    private final Map<String, ScriptedModelConversation> bySession = new ConcurrentHashMap<>();
    private final List<Prompt> prompts = new CopyOnWriteArrayList<>();
    private boolean inUse;

    private ScriptedModel() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/v1/messages", exchange -> handle(new ScriptedMessages(), exchange));
        server.createContext("/v1/responses", exchange -> handle(new ScriptedResponses(), exchange));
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

    /** As the owner would give it for this program. */
    public String baseUrl(Provider provider) {
        return baseUrl() + (provider == Provider.CODEX ? "/v1" : "");
    }

    /** Leaves the pinned Claude Code as the server's one program, pointed at this model. */
    public void enableIn(SaganServer sagan) {
        enableIn(sagan, Provider.CLAUDE_CODE);
    }

    /** Leaves exactly these programs enabled, the first as the default. */
    public void enableIn(SaganServer sagan, Provider... enabled) {
        if (!inUse) {
            // A run that an earlier test left behind would be resumed against this model.
            AgentRuns runs = sagan.service(AgentRuns.class);
            Stream.of(AgentRunStatus.QUEUED, AgentRunStatus.RUNNING)
                    .flatMap(status -> runs.list(null, status, Integer.MAX_VALUE, 0).stream())
                    .forEach(run -> runs.cancel(run.id()));
            inUse = true;
        }
        AgentProviders providers = sagan.service(AgentProviders.class);
        providers.disable();
        for (Provider provider : enabled) {
            providers.enable(provider, setupWith(provider, API_KEY));
        }
    }

    public ProviderSetup setupWith(Provider provider, String apiKey) {
        return new ProviderSetup(
                Programs.of(provider), SignIn.Kind.API_KEY, apiKey, baseUrl(provider), null, List.of());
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

    /** For the live check, which has no role. */
    public ScriptedModelConversation nextCheck() {
        return next(null);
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

    private void handle(ScriptedModelWire wire, HttpExchange exchange) throws IOException {
        try (exchange) {
            JsonNode request = Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes());
            if (!API_KEY.equals(wire.key(exchange.getRequestHeaders()))) {
                refuse(exchange, 401, "authentication_error", "invalid key");
                return;
            }
            Optional<String> mistake = wire.mistake(request);
            if (mistake.isPresent()) {
                refuse(exchange, 400, "invalid_request_error", mistake.get());
                return;
            }
            ScriptedModelConversation conversation =
                    bySession.computeIfAbsent(wire.session(request), absent -> begin(wire, request));
            if (conversation == null) {
                refuse(exchange, 400, "invalid_request_error", "the test scripted no conversation for this run");
                return;
            }
            Optional<ScriptedTrouble> trouble = conversation.troubleAt(wire.repliesSoFar(request));
            if (trouble.isPresent()) {
                ScriptedTrouble.Reply bad = trouble.get().reply(wire.provider());
                bad.headers().forEach(exchange.getResponseHeaders()::set);
                send(
                        exchange,
                        bad.status(),
                        bad.status() == 200 ? "text/event-stream" : "application/json",
                        bad.body());
                return;
            }
            List<ObjectNode> reply = conversation.reply(wire.repliesSoFar(request));
            send(exchange, 200, "text/event-stream", wire.stream(request, reply));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private ScriptedModelConversation begin(ScriptedModelWire wire, JsonNode request) {
        String instructions = wire.instructions(request);
        Matcher named = ROLE.matcher(instructions);
        if (!named.find()) {
            return take(null, "");
        }
        Role role = Coded.parse(Role.class, named.group(1));
        String task = wire.task(request);
        prompts.add(new Prompt(
                role,
                instructions,
                task,
                wire.tools(request),
                request.path("model").asString(),
                wire.provider()));
        return take(role, task);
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

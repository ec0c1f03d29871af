package dev.sagan.agents;

import dev.sagan.agents.program.ModelApi;
import dev.sagan.platform.gateway.ModelAccess;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The live check's way to the model: it allows a few calls, and remembers what they used and what went wrong. */
final class CheckedModel implements ModelAccess {
    private static final int MOST_CALLS = 4;

    private final ModelApi api;
    private final String baseUrl;
    private final ModelAccess.Credential credential;
    private int calls;
    private String name = "";
    private Tokens tokens = Tokens.NONE;
    private @Nullable ApiTrouble trouble;

    CheckedModel(ModelApi api, String baseUrl, ModelAccess.Credential credential) {
        this.api = api;
        this.baseUrl = baseUrl;
        this.credential = credential;
    }

    @Override
    public Optional<String> url(String path) {
        return api.url(baseUrl, path);
    }

    @Override
    public ModelAccess.Credential credential() {
        return credential;
    }

    @Override
    public synchronized Optional<String> refusal(JsonNode call) {
        return ++calls > MOST_CALLS ? Optional.of("A live check may make " + MOST_CALLS + " calls.") : Optional.empty();
    }

    @Override
    public Consumer<JsonNode> meter() {
        Tokens before = tokens();
        return event -> count(before, event);
    }

    private synchronized void count(Tokens beforeReply, JsonNode event) {
        name = api.model(event).orElse(name);
        tokens = tokens.plus(api.usage(event).beyond(tokens.beyond(beforeReply)));
    }

    @Override
    public synchronized void witness(ModelAccess.Reply reply) {
        trouble = ApiTrouble.in(reply, Instant.now()).orElse(trouble);
    }

    synchronized boolean hasFailed() {
        return trouble != null && !trouble.mayPass();
    }

    synchronized Optional<RunFailure> trouble() {
        return Optional.ofNullable(trouble).map(ApiTrouble::failure);
    }

    synchronized String name() {
        return name;
    }

    synchronized Tokens tokens() {
        return tokens;
    }
}

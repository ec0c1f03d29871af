package dev.sagan.agents;

import dev.sagan.agents.program.ModelApi;
import dev.sagan.platform.gateway.ModelAccess;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** A run's way to its model: it counts the tokens, and refuses the first call after the limit. */
record RunModel(UUID runId, ModelApi api, String baseUrl, Credential credential, RunStore store)
        implements ModelAccess {
    @Override
    public Optional<String> url(String path) {
        return api.paths().contains(path) ? Optional.of(baseUrl.replaceFirst("/+$", "") + path) : Optional.empty();
    }

    @Override
    public Optional<String> refusal() {
        AgentRunsRecord row = store.load(runId);
        AgentRun run = AgentRun.of(row);
        if (run.tokens().total() >= row.getTokenLimit()) {
            String message = String.format(
                    Locale.ROOT,
                    "The %s used %,d tokens, and its limit is %,d, so it was stopped. Retry, or first raise maxTokens in %s.",
                    run.role().words(),
                    run.tokens().total(),
                    row.getTokenLimit(),
                    RoleDefinition.projectFile(run.role()));
            store.noteFailure(runId, message);
            return Optional.of(message);
        }
        return RunWatcher.canSucceed(run) ? Optional.empty() : Optional.of("This run is being stopped.");
    }

    @Override
    public Consumer<JsonNode> meter() {
        return new Consumer<>() {
            private Tokens counted = Tokens.NONE;

            @Override
            public void accept(JsonNode event) {
                Tokens more = api.usage(event).beyond(counted);
                if (more.total() > 0) {
                    store.addTokens(runId, more);
                    counted = counted.plus(more);
                }
            }
        };
    }
}

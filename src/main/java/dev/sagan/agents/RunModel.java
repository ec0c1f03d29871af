package dev.sagan.agents;

import dev.sagan.agents.program.ModelApi;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.gateway.ModelAccess;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** A run's way to its model: it counts the tokens, and refuses the first call after the limit. */
record RunModel(
        UUID runId,
        int resumes,
        ModelApi api,
        String baseUrl,
        Supplier<Credential> signIn,
        RunStore store,
        RunMeter runMeter,
        RunWitness runWitness)
        implements ModelAccess {
    @Override
    public Optional<String> url(String path) {
        return api.url(baseUrl, path);
    }

    @Override
    public Credential credential() {
        try {
            return signIn.get();
        } catch (Refusal refusal) {
            store.noteFailure(runId, RunFailure.of(FailureKind.BAD_KEY, refusal.getMessage()));
            throw refusal;
        }
    }

    @Override
    public Optional<String> refusal(JsonNode call) {
        Optional<String> unmetered = api.unmetered(call);
        if (unmetered.isPresent()) {
            return Optional.of("Sagan does not forward a model call that asks for " + unmetered.get() + ".");
        }
        AgentRunsRecord row = store.load(runId);
        Optional<String> limit = runMeter.limitReached(row);
        if (limit.isPresent()) {
            store.noteFailure(runId, RunFailure.of(FailureKind.SPEND_LIMIT, limit.get()));
            return limit;
        }
        return runWitness.objection(row);
    }

    @Override
    public Consumer<JsonNode> meter() {
        return runMeter.ofReply(runId, api);
    }

    @Override
    public void witness(ModelAccess.Reply reply) {
        runWitness.saw(runId, resumes, reply);
    }
}

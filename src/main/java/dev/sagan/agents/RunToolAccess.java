package dev.sagan.agents;

import dev.sagan.platform.RandomTokens;
import dev.sagan.platform.Secrets;
import dev.sagan.platform.gateway.ToolAccess;
import java.util.Optional;
import java.util.UUID;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** Lets each run use Sagan's tools, under a token that only its own socket takes, and only while it works. */
@Component
class RunToolAccess {
    private final Secrets secrets;
    private final RunStore store;
    private final ObjectProvider<RunToolServer> server;

    RunToolAccess(Secrets secrets, RunStore store, ObjectProvider<RunToolServer> server) {
        this.secrets = secrets;
        this.store = store;
        this.server = server;
    }

    /** Stored as a secret, so that it outlasts a restart and is redacted. */
    String grant(UUID runId) {
        return secrets.find(secretName(runId)).orElseGet(() -> {
            String token = RandomTokens.next();
            secrets.put(secretName(runId), token);
            return token;
        });
    }

    void revoke(UUID runId) {
        secrets.delete(secretName(runId));
    }

    ToolAccess of(UUID runId) {
        return new ToolAccess() {
            @Override
            public Optional<String> token() {
                return AgentRun.of(store.load(runId)).status().isWorking()
                        ? secrets.find(secretName(runId))
                        : Optional.empty();
            }

            @Override
            public Optional<String> answer(String message) {
                return server.getObject().answer(AgentRun.of(store.load(runId)), message);
            }
        };
    }

    private static String secretName(UUID runId) {
        return "agents/runs/" + runId + "/token";
    }
}

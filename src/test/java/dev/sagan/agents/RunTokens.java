package dev.sagan.agents;

import dev.sagan.testing.TestServer;
import java.util.UUID;

/** Gives tests of other packages the token that a run's program would be handed. */
public final class RunTokens {
    private RunTokens() {}

    public static String of(UUID runId) {
        return TestServer.service(RunToolAccess.class).grant(runId);
    }
}

package dev.sagan.api;

import dev.sagan.agents.AgentControls;
import jakarta.validation.constraints.NotNull;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the routes that hold agents back, or let them go, take and send. The command line reads the same records. */
public final class AgentControlsJson {
    private AgentControlsJson() {}

    public record AgentControlsView(
            @Nullable Instant haltedAt,
            int maxParallelRuns,
            List<AgentControls.RateLimit> rateLimits,
            List<KeptClone> keptClones) {}

    public record KeptClone(UUID runId, String request, String folder) {}

    public record AgentControlsChange(@NotNull Integer maxParallelRuns) {}
}

package dev.sagan.results;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A clean result that is ready to be stored. It has its id already, as its body links to its own figure. */
public record Draft(UUID id, CleanResult.Source source, ResultText text, List<UUID> artifactIds) {
    static Draft of(UUID id, RunReport report, @Nullable UUID agentRunId, ResultText text) {
        return new Draft(
                id,
                new CleanResult.Source(report.run().experimentId(), report.run().id(), agentRunId),
                text,
                report.outputs().stream().map(output -> output.artifact().id()).toList());
    }
}

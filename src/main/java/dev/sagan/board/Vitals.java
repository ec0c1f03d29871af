package dev.sagan.board;

import dev.sagan.experiments.Run;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a card's work is using.
 *
 * @param agents those at work: "Planner · Claude"
 * @param machines where its jobs run: "runpod · 2 GPUs"
 * @param progressPct the mean of what its running jobs report
 * @param end when the last of its running jobs ends
 * @param judged what the owner made of an experiment's latest run
 */
public record Vitals(
        List<String> agents,
        List<String> machines,
        int queuedJobs,
        BigDecimal spentUsd,
        @Nullable Double progressPct,
        @Nullable End end,
        Run.@Nullable Classification judged) {
    /** The job's own estimate if it has given one, or else its deadline. */
    public record End(Instant at, boolean isDeadline) {}
}

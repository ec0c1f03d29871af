package dev.sagan.results;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.FollowUp;
import org.jspecify.annotations.Nullable;

/** What a follow-up found. {@code report} is null until it has ended, and for ever if it ended with no verdicts. */
public record FollowUpReport(FollowUp followUp, @Nullable RunReport report) {
    public Experiment experiment() {
        return followUp.child();
    }

    public String standing() {
        if (report == null) {
            return followUp.hasEnded()
                    ? "It ended with no verdicts."
                    : "It has not ended, so nothing is known of its outcome.";
        }
        return switch (report.run().classification()) {
            case USEFUL -> "The owner accepted its result.";
            case NOT_USEFUL -> "The owner judged its result not useful.";
            case PENDING, ARCHIVED -> "It ended without the owner accepting its result.";
        };
    }
}

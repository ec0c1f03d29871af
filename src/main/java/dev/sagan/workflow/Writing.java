package dev.sagan.workflow;

import static java.util.Objects.requireNonNull;

import dev.sagan.agents.Role;
import dev.sagan.experiments.Status;
import dev.sagan.results.Catalogue;
import dev.sagan.results.CleanResult;
import dev.sagan.results.FollowUpReport;
import dev.sagan.results.Grounds;
import dev.sagan.results.Rewrite;
import dev.sagan.results.RunReport;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a write-up is made from.
 *
 * @param result null until the first write-up is stored
 * @param rewrite null unless an agent is at work on the result's next version
 */
record Writing(
        RunReport report,
        List<FollowUpReport> followUps,
        @Nullable CleanResult result,
        @Nullable Rewrite rewrite) {
    Grounds grounds() {
        return new Grounds(report, followUps);
    }

    /** The verdicts, with their placeholders. */
    String catalogue() {
        return Catalogue.of(grounds()).text();
    }

    boolean isForMentor() {
        return rewrite != null && rewrite.purpose() == Rewrite.Purpose.CLEAN_RESULT;
    }

    /** The experiment's, while it is being written. */
    Status status() {
        return isForMentor() ? Status.CLEAN_RESULT_DRAFTING : Status.INTERPRETING;
    }

    Role writer() {
        return isForMentor() ? Role.CLEAN_RESULT_DRAFTER : Role.ANALYZER;
    }

    UUID resultId() {
        return requireNonNull(result).id();
    }
}

package dev.sagan.web.result;

import static java.util.stream.Collectors.joining;

import dev.sagan.results.CleanResult;
import dev.sagan.results.VersionDiff;
import dev.sagan.web.experiment.Diff;

/** One version of a result, and how it differs from another. */
public record VersionPage(CleanResult result, CleanResult.Version version, int count, VersionDiff change) {
    public static String author(CleanResult.Version version) {
        return version.isByHand() ? "by you" : version.agentRunId() == null ? "from the data" : "by an agent";
    }

    /** Without the two lines that name the versions. */
    public Diff diff() {
        return Diff.parse(change.diff().lines().skip(2).collect(joining("\n")));
    }
}

package dev.sagan.compute;

import dev.sagan.artifacts.Artifact;
import dev.sagan.artifacts.Blob;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a job ended, and what was saved from it. */
record Ending(
        JobState state,
        @Nullable Integer exitCode,
        @Nullable JobFailure failure,
        @Nullable RanOn ranOn,
        @Nullable Blob log,
        @Nullable Blob metrics,
        List<Artifact> outputs) {

    static final Ending NEVER_STARTED = new Ending(JobState.CANCELLED, null, null, null, null, null, List.of());

    static Ending uncollected(JobFailure failure) {
        return new Ending(JobState.FAILED, null, failure, null, null, null, List.of());
    }

    Ending failing(JobFailure other) {
        return new Ending(state, exitCode, other, ranOn, log, metrics, outputs);
    }
}

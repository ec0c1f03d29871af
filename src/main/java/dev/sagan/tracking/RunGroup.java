package dev.sagan.tracking;

import java.time.Instant;
import java.util.Map;

/** A named folder of runs, which MLflow calls an experiment. It has no tie to Sagan's experiments. */
public record RunGroup(
        long id, String name, Map<String, String> tags, boolean deleted, Instant createdAt, Instant updatedAt) {
    public static final long DEFAULT = 0;
}

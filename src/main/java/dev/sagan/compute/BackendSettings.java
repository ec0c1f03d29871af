package dev.sagan.compute;

import dev.sagan.platform.Coded;

/** A configured back end. */
public record BackendSettings(String name, Kind kind, int maxParallelJobs) {
    public enum Kind implements Coded {
        LOCAL
    }
}

package dev.sagan.compute;

import dev.sagan.platform.Coded;

public enum JobKind implements Coded {
    /** One of the plan's jobs. */
    PLANNED,
    /** The project's check command, on an agent's commit. */
    CHECK
}

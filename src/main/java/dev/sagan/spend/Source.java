package dev.sagan.spend;

import dev.sagan.platform.Coded;

/** What money went on. */
public enum Source implements Coded {
    /** An agent's model calls. */
    AGENT,
    /** What a job says that it spent on APIs. */
    JOB_API,
    /** A rented machine and its disk. */
    MACHINE
}

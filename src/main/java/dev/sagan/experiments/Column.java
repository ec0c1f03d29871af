package dev.sagan.experiments;

import dev.sagan.platform.Coded;

/** The board's columns, in order. */
public enum Column implements Coded {
    LATER,
    IDEA,
    PLANNING,
    APPROVAL,
    RUNNING,
    BLOCKED,
    INTERPRETING,
    FOLLOWUPS_RUNNING,
    REVIEW,
    CLEAN_RESULTS,
    DONE,
    ARCHIVED
}

package dev.sagan.timeline;

import dev.sagan.platform.Coded;

/** The kinds of record that something can be about. */
public enum EntityKind implements Coded {
    PROJECT,
    BELIEF,
    EXPERIMENT,
    RUN,
    CLEAN_RESULT,
    TODO,
    LIT_ITEM,
    PROJECT_NARRATIVE,
    IDEA_CARD,
    AGENT_RUN,
    JOB_RUN,
    CHAT,
    DAILY_LOG_ENTRY,
    WEEKLY_DIGEST
}

package dev.sagan.web.page;

import dev.sagan.platform.Coded;

/** The symbols of static/icons.svg. */
public enum Icon implements Coded {
    ABSENT,
    AGENTS,
    ASK,
    BLOCK,
    CHECK,
    DOT,
    INBOX,
    LOCK,
    LOGO,
    MACHINES,
    NO,
    OK,
    PAUSE,
    PIPELINE,
    PLUS,
    RESULTS,
    RUN,
    SETTINGS,
    STOP,
    TURN,
    UNSURE,
    WARN;

    public String href() {
        return "/static/icons.svg#" + code();
    }
}

package dev.sagan.web.page;

import dev.sagan.platform.Coded;

/** The symbols of static/icons.svg. */
public enum Icon implements Coded {
    ABSENT,
    AGENTS,
    ASK,
    BELIEFS,
    BELL,
    BLOCK,
    BULB,
    CHAT,
    CHECK,
    CLOSE,
    DOT,
    FOLDER,
    INBOX,
    JOURNAL,
    LIBRARY,
    LOCK,
    LOGO,
    MACHINES,
    MORE,
    NO,
    OK,
    PAUSE,
    PIPELINE,
    PLUS,
    RESULTS,
    RUN,
    SEARCH,
    SETTINGS,
    STOP,
    THEME,
    TURN,
    UNSURE,
    WARN;

    public String href() {
        return "/static/icons.svg#" + code();
    }
}

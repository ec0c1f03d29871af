package dev.sagan.web.journal;

import dev.sagan.schedules.Schedules;

public enum JournalTab {
    DAY("Day", "/today"),
    ENTRIES("All entries", "/journal"),
    TRAIL("Trail", "/log"),
    DIGESTS("Digests", "/digests"),
    SCHEDULES("Schedule", Schedules.PAGE);

    private final String label;
    private final String href;

    JournalTab(String label, String href) {
        this.label = label;
        this.href = href;
    }

    public String label() {
        return label;
    }

    public String href() {
        return href;
    }
}

package dev.sagan.web.page;

/** The main navigation, in order. A phone shows the first four, and the rest under More. */
public enum Area {
    INBOX("Inbox", "/", Icon.INBOX, 'i'),
    PIPELINE("Pipeline", "/pipeline", Icon.PIPELINE, 'p'),
    TASKS("Tasks", "/tasks", Icon.CHECK, 't'),
    RESULTS("Results", "/clean-results", Icon.RESULTS, 'r'),
    PROJECTS("Projects", "/projects", Icon.FOLDER, 'o'),
    IDEATION("Ideation", "/ideation", Icon.BULB, 'd'),
    BELIEFS("Beliefs", "/beliefs", Icon.BELIEFS, 'b'),
    LIBRARY("Library", "/library", Icon.LIBRARY, 'l'),
    JOURNAL("Journal", "/today", Icon.JOURNAL, 'j'),
    AGENTS("Agents", "/agent", Icon.AGENTS, 'a'),
    MACHINES("Machines", "/machines", Icon.MACHINES, 'm'),
    NOTIFICATIONS("Notifications", "/notifications", Icon.BELL, 'n'),
    SETTINGS("Settings", "/settings", Icon.SETTINGS, 's');

    private final String label;
    private final String href;
    private final Icon icon;
    private final char key;

    Area(String label, String href, Icon icon, char key) {
        this.key = key;
        this.label = label;
        this.href = href;
        this.icon = icon;
    }

    public String label() {
        return label;
    }

    public String href() {
        return href;
    }

    public Icon icon() {
        return icon;
    }

    /** What to press to go there. */
    public String keys() {
        return "g " + key;
    }
}

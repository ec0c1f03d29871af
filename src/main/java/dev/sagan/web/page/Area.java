package dev.sagan.web.page;

/** The main navigation, in order. */
public enum Area {
    INBOX("Inbox", "/", Icon.INBOX),
    PIPELINE("Pipeline", "/pipeline", Icon.PIPELINE),
    TASKS("Tasks", "/tasks", Icon.CHECK),
    RESULTS("Results", "/clean-results", Icon.RESULTS),
    AGENTS("Agents", "/agent", Icon.AGENTS),
    MACHINES("Machines", "/machines", Icon.MACHINES),
    SETTINGS("Settings", "/settings", Icon.SETTINGS);

    private final String label;
    private final String href;
    private final Icon icon;

    Area(String label, String href, Icon icon) {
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
}

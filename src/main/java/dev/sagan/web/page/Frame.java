package dev.sagan.web.page;

import dev.sagan.agents.AgentControls;

/** What surrounds every page of a signed-in reader. */
public record Frame(
        String csrfToken, int inboxCount, int unreadCount, boolean needsPassword, AgentControls.State agents) {
    public String title(String page) {
        return (inboxCount == 0 ? "" : "(" + inboxCount + ") ") + page + " · Sagan";
    }
}

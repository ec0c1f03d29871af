package dev.sagan.web.page;

/** What surrounds every page of a signed-in reader. */
public record Frame(String csrfToken, int inboxCount, boolean needsPassword) {
    public String title(String page) {
        return (inboxCount == 0 ? "" : "(" + inboxCount + ") ") + page + " · Sagan";
    }
}

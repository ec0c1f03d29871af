package dev.sagan.search;

/** A record that a search found, and why. */
public record Hit(Found found, Marked title, Snippet snippet) {
    /** Leads to the very comment or section, if the words are in one. */
    public String href() {
        boolean toPassage = !snippet.anchor().isEmpty()
                && !title.hasMatch()
                && !found.href().contains("#");
        return found.href() + (toPassage ? "#" + snippet.anchor() : "");
    }
}

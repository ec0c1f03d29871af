package dev.sagan.search;

/**
 * The part of a record that best shows why it was found.
 *
 * @param label of the passage, such as "Plan" or "Comment"
 * @param anchor of the passage on the record's page, or empty
 */
public record Snippet(String label, String anchor, Marked text) {
    static final Snippet NONE = new Snippet("", "", Marked.plain(""));

    /** Such as "Plan: …trained for one epoch…", or empty. */
    public String line() {
        return label.isEmpty() ? "" : label + ": " + text.text();
    }
}

package dev.sagan.literature;

import dev.sagan.platform.Coded;
import org.jspecify.annotations.Nullable;

/**
 * A paper that a text cites, and whether it exists. That it does says nothing of whether it bears the claim out.
 *
 * @param cited how the text names it
 * @param title the real one
 * @param citedBy the role of the agent that cited it, unless that was in the record's own text
 */
public record CitedPaper(
        String cited,
        @Nullable String id,
        Status status,
        @Nullable String title,
        @Nullable String url,
        String note,
        @Nullable String citedBy) {

    /** The gravest first. */
    public enum Status implements Coded {
        NOT_FOUND("Not found"),
        /** The id is real, but is another paper's. */
        OTHER_TITLE("Another paper"),
        /** It could not be looked up, which is no sign that it does not exist. */
        UNCHECKED("Not checked"),
        PENDING("Looking it up"),
        FOUND("Found");

        private final String label;

        Status(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    public boolean isSuspect() {
        return status == Status.NOT_FOUND || status == Status.OTHER_TITLE;
    }
}

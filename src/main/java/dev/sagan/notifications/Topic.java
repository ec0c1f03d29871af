package dev.sagan.notifications;

import dev.sagan.platform.Coded;
import java.util.Optional;

/** What a person can switch off, for each medium. */
public enum Topic implements Coded {
    INBOX("What needs you"),
    MENTIONS("Mentions"),
    COMMENTS("Comments"),
    AGENT_REPLIES("Agents' replies"),
    UPDATES("Shared work, access and warnings");

    private final String label;

    Topic(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** Empty for what never leaves the app. */
    static Optional<Topic> of(NotificationKind kind) {
        return Optional.ofNullable(
                switch (kind) {
                    case INBOX -> INBOX;
                    case MENTION -> MENTIONS;
                    case COMMENT -> COMMENTS;
                    case CLAUDE_FINISHED -> AGENT_REPLIES;
                    case MEMBERSHIP, SHARED, SYSTEM -> UPDATES;
                    case CLAUDE_STARTED -> null;
                });
    }
}

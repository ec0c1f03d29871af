package dev.sagan.notifications;

import dev.sagan.platform.Coded;

public enum NotificationKind implements Coded {
    /** Something has entered the owner's inbox. */
    INBOX,
    COMMENT,
    MENTION,
    /** An agent of either provider was asked. Shown in the app only. */
    CLAUDE_STARTED,
    /** An agent of either provider has answered. */
    CLAUDE_FINISHED,
    MEMBERSHIP,
    /** The owner has sent a result, a digest or an update. */
    SHARED,
    SYSTEM
}

package dev.sagan.notifications;

import dev.sagan.platform.Coded;

/** What became of a notification on one medium. */
public enum SendState implements Coded {
    PENDING,
    SENT,
    FAILED,
    /** The person has switched it off. */
    DISABLED,
    /** There was no server, address or device to send it to. */
    MISSING_CONFIG,
    /** It is of a kind that stays in the app. */
    NOT_REQUESTED,
    /** It was settled, or the person lost access, before it could leave. */
    WITHDRAWN
}

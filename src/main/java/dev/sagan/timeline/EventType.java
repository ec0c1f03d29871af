package dev.sagan.timeline;

import dev.sagan.platform.Coded;

public enum EventType implements Coded {
    CREATED,
    STATE_CHANGED,
    APPROVAL_REQUESTED,
    APPROVED,
    DEFERRED,
    REJECTED,
    BLOCKED,
    NOTE
}

package dev.sagan.results;

import dev.sagan.platform.Coded;

public enum ResultStatus implements Coded {
    DRAFT,
    REVIEWING,
    APPROVED,
    SHARED,
    ARCHIVED,
    BLOCKED,
    /** Never stored: it covers the stored status for as long as there is a {@link Retraction}. */
    RETRACTED;

    public boolean isAccepted() {
        return this == APPROVED || this == SHARED;
    }
}

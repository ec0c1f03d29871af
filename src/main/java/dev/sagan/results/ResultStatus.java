package dev.sagan.results;

import dev.sagan.platform.Coded;

public enum ResultStatus implements Coded {
    DRAFT,
    REVIEWING,
    APPROVED,
    SHARED,
    ARCHIVED,
    BLOCKED
}

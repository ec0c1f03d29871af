package dev.sagan.references;

import static java.util.Objects.requireNonNull;

/** A document is not what it should be. The message completes "It ...". */
public final class Unreadable extends Exception {
    public Unreadable(String predicate) {
        super(predicate);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}

package dev.sagan.literature.outside;

import static java.util.Objects.requireNonNull;

/** It could not be asked, or its answer is no use. That is never the same as "it has nothing". The message gives the cause and the fix. */
public final class FetchFailure extends Exception {
    private final boolean passing;

    private FetchFailure(String message, boolean passing) {
        super(message);
        this.passing = passing;
    }

    /** Asking again may help. */
    static FetchFailure passing(String message) {
        return new FetchFailure(message, true);
    }

    static FetchFailure lasting(String message) {
        return new FetchFailure(message, false);
    }

    public boolean isPassing() {
        return passing;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}

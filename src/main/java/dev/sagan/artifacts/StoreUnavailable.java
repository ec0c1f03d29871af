package dev.sagan.artifacts;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Refusal;

/** A bucket or the Hub could not be asked. It is no {@code IOException}, so that no reader takes it for a missing file. */
public final class StoreUnavailable extends Refusal {
    StoreUnavailable(String place, Exception cause) {
        super(
                Kind.UNAVAILABLE,
                "store_unavailable",
                "Could not use " + place + " (" + requireNonNullElse(cause.getMessage(), cause.toString())
                        + "). Check that it answers, has room and accepts the key, then try again.");
        initCause(cause);
    }
}

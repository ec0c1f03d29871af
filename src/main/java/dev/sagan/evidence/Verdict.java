package dev.sagan.evidence;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What the data say about a prediction. */
public enum Verdict {
    /** The whole interval meets the expectation. */
    SUPPORTED,
    /** None of the interval does. */
    REFUTED,
    /** Part of the interval does. */
    INCONCLUSIVE,
    /** The data cannot answer; the finding says why. */
    UNINTERPRETABLE;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}

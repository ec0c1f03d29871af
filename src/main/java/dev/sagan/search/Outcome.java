package dev.sagan.search;

import dev.sagan.platform.Coded;

/** What came of an experiment. */
public enum Outcome implements Coded {
    SUPPORTED("Supported"),
    MIXED("Partly supported"),
    /** No prediction was supported, or the owner classed its run as not useful. */
    NOTHING("Found nothing"),
    UNINTERPRETABLE("Uninterpretable"),
    RETRACTED("Retracted");

    private final String label;

    Outcome(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}

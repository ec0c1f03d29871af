package dev.sagan.writeups;

import dev.sagan.platform.Coded;

/** What a remark is about. An error blocks acceptance; a rule of taste gives a warning. */
public enum Rule implements Coded {
    PLACEHOLDER(true),
    LENGTH(true),
    UNBOUND_NUMBER(true),
    STALE_NUMBER(true),
    CONFIDENCE_MISMATCH(true),
    OVERCONFIDENCE(true),
    /** An unbound number outside the title, claim, TL;DR and captions. */
    TYPED_NUMBER(false),
    TITLE(false),
    ORDER(false),
    TLDR(false),
    FIGURE(false),
    CAPTION(false),
    DESIGN(false),
    SAMPLES(false),
    CONFIDENCE_LINE(false),
    REPRODUCIBILITY(false),
    LOOSE_END(false),
    EXTRA_SECTION(false),
    VOICE(false),
    MARKUP(false);

    private final boolean error;

    Rule(boolean error) {
        this.error = error;
    }

    public boolean isError() {
        return error;
    }
}

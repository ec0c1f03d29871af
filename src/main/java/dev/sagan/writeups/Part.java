package dev.sagan.writeups;

import dev.sagan.platform.Coded;

/** The three texts of a write-up. The title and the claim are plain text. */
public enum Part implements Coded {
    TITLE(300),
    CLAIM(1000),
    BODY(100_000);

    private final int longest;

    Part(int longest) {
        this.longest = longest;
    }

    /** In characters, once it is filled in. */
    public int longest() {
        return longest;
    }
}

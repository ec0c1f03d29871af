package dev.sagan.knowledge;

import dev.sagan.platform.Coded;

/** How the record that a link is from stands to the one that it goes to. */
public enum LinkType implements Coded {
    PARENT("is the parent of", "is a child of"),
    CHILD("is a child of", "is the parent of"),
    SIBLING("is a sibling of", "is a sibling of"),
    SUPPORTS("supports", "is supported by"),
    CONTRADICTS("contradicts", "is contradicted by"),
    DERIVES_FROM("derives from", "is the source of"),
    CITES("cites", "is cited by"),
    TESTS("tests", "is tested by"),
    PRODUCES_EVIDENCE_FOR("gives evidence for", "has evidence from"),
    BLOCKS("blocks", "is blocked by"),
    ANSWERS("answers", "is answered by"),
    DUPLICATES("duplicates", "is duplicated by"),
    METHOD("gives a method to", "takes a method from"),
    BASELINE("is a baseline for", "has as a baseline"),
    BACKGROUND("is background for", "has as background"),
    THREAT("threatens", "is threatened by"),
    INSPIRATION("inspired", "was inspired by");

    private final String forward;
    private final String backward;

    LinkType(String forward, String backward) {
        this.forward = forward;
        this.backward = backward;
    }

    /** The words between the two records, read from the first. */
    public String forward() {
        return forward;
    }

    /** The same, read from the second. */
    public String backward() {
        return backward;
    }
}

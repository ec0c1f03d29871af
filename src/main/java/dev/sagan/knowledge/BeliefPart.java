package dev.sagan.knowledge;

import dev.sagan.platform.Coded;

/** The Markdown texts of a belief, in the order in which they are read. */
public enum BeliefPart implements Coded {
    CURRENT_BELIEF("What we believe"),
    KILL_CRITERIA("Kill criteria"),
    NEXT_TEST("Next test"),
    EVIDENCE("Evidence for"),
    COUNTEREVIDENCE("Evidence against"),
    MOTIVATION("Why it matters"),
    EPISTEMIC_STATUS("How well it is known"),
    DENSE_DESCRIPTION("In detail");

    private final String heading;

    BeliefPart(String heading) {
        this.heading = heading;
    }

    public String heading() {
        return heading;
    }
}

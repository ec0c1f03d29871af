package dev.sagan.projects;

import dev.sagan.platform.Coded;

/** How much of an agent's work other agents judge. More costs time and money, and is not always better. */
public enum ReviewDepth implements Coded {
    /** No critic or reviewer. */
    QUICK,
    /** One for each lens, from another provider than the author's if there is one. */
    STANDARD,
    /** Every provider on each lens, a reconciler when they split, and the plan checked against related experiments. */
    THOROUGH
}

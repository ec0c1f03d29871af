package dev.sagan.reviews;

import dev.sagan.platform.Coded;

/** How a round ended. */
public enum Outcome implements Coded {
    /** No one who answered objects. */
    PASSED,
    /** The author gets the objections, and another round follows. */
    SENT_BACK,
    /** The rounds are used up. Disagreement blocks nothing, so the work goes on, and the objections stay in view. */
    OBJECTIONS_STAND,
    /** A ruling says that the owner must decide, or that the work cannot be mended. */
    FOR_OWNER,
    /** No one answered. */
    UNHEARD,
    /** The owner moved on before it ended. */
    ABANDONED
}

package dev.sagan.knowledge;

import dev.sagan.platform.Coded;
import java.util.Set;

public enum BeliefStatus implements Coded {
    DRAFT,
    ACTIVE,
    SUPPORTED,
    WEAKENED,
    FALSIFIED,
    RETRACTED,
    ARCHIVED;

    /** Those that the lab works from. */
    public static final Set<BeliefStatus> HELD = Set.of(ACTIVE, SUPPORTED, WEAKENED);

    /** Whether the owner has put it away, so that no result moves it. */
    public boolean isPutAway() {
        return this == RETRACTED || this == ARCHIVED;
    }
}

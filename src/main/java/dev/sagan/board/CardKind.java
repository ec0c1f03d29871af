package dev.sagan.board;

import dev.sagan.platform.Coded;
import java.util.UUID;

public enum CardKind implements Coded {
    EXPERIMENT,
    TODO,
    /** Something that could become an experiment. It is an idea card, or an experiment that is filed and not started. */
    IDEA,
    CLEAN_RESULT,
    /** An agent's run that no other card stands for. */
    AUTOMATION;

    /** What the API calls the card of this record. */
    public String key(UUID id) {
        return switch (this) {
                    case CLEAN_RESULT -> "clean-result";
                    case AUTOMATION -> "agent";
                    case EXPERIMENT, TODO, IDEA -> code();
                }
                + "-" + id;
    }
}

package dev.sagan.agents;

import dev.sagan.platform.Coded;

/** A coding program that Sagan can run. */
public enum Provider implements Coded {
    CLAUDE_CODE;

    /** The program's name, as people write it. */
    public String label() {
        return switch (this) {
            case CLAUDE_CODE -> "Claude Code";
        };
    }
}

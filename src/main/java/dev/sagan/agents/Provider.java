package dev.sagan.agents;

import dev.sagan.platform.Coded;

/** A coding program that Sagan can run. */
public enum Provider implements Coded {
    CLAUDE_CODE
}

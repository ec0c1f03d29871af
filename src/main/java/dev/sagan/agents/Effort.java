package dev.sagan.agents;

import dev.sagan.platform.Coded;

/** How long a model thinks. These are the levels that both programs know. */
public enum Effort implements Coded {
    LOW,
    MEDIUM,
    HIGH,
    XHIGH
}

package dev.sagan.agents;

import dev.sagan.platform.Coded;

/** The processes of a run, in order. Each has a sandbox of its own, so only the agent's ever holds the model's key. */
enum Step implements Coded {
    SETUP,
    AGENT,
    SAVE
}

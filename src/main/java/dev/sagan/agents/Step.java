package dev.sagan.agents;

import dev.sagan.platform.Coded;

/** The processes of a run, in order. Each has a sandbox of its own, and only the agent's can call the model. */
enum Step implements Coded {
    SETUP,
    AGENT,
    SAVE
}

package dev.sagan.experiments;

import dev.sagan.platform.Coded;

/** Who writes the code of an experiment that Sagan drives. */
public enum Route implements Coded {
    /** The owner has: a commit that exists is run, and no model is needed. */
    LIGHT,
    /** An agent will, once the plan is approved. */
    AGENT
}

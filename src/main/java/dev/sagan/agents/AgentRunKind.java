package dev.sagan.agents;

import dev.sagan.platform.Coded;

/** The API's kinds of run. Roles are filed under {@code EXPERIMENT}, {@code APPLY} and {@code QA}. */
public enum AgentRunKind implements Coded {
    PLAN,
    APPLY,
    QA,
    EXPERIMENT,
    CLASSIFY
}

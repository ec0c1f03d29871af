package dev.sagan.agents;

import dev.sagan.platform.Coded;

public enum AgentRunStatus implements Coded {
    QUEUED,
    RUNNING,
    AWAITING_APPROVAL,
    APPROVED,
    DEPLOYING,
    REJECTED,
    BLOCKED,
    COMPLETED,
    FAILED,
    CANCELLED;

    public boolean isWorking() {
        return this == QUEUED || this == RUNNING;
    }

    /** What the API calls active: a stream of the run's events stays open. */
    public boolean isActive() {
        return isWorking() || this == AWAITING_APPROVAL || this == APPROVED || this == DEPLOYING;
    }
}

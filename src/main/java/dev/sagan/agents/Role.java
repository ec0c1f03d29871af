package dev.sagan.agents;

import dev.sagan.platform.Coded;

/** What an agent is asked to be. Its instructions and answer schema are resources under {@code agents/}. */
public enum Role implements Coded {
    CLARIFIER,
    PLANNER,
    IMPLEMENTER,
    ANALYZER;

    public AgentRunKind kind() {
        return switch (this) {
            case CLARIFIER, PLANNER -> AgentRunKind.EXPERIMENT;
            case IMPLEMENTER, ANALYZER -> AgentRunKind.APPLY;
        };
    }

    Class<? extends Record> answerType() {
        return switch (this) {
            case CLARIFIER -> Questions.class;
            case PLANNER -> PlannerAnswer.class;
            case IMPLEMENTER -> ImplementerReport.class;
            case ANALYZER -> WriteUp.class;
        };
    }

    boolean mayWrite() {
        return this == IMPLEMENTER;
    }
}

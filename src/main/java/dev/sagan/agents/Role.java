package dev.sagan.agents;

import dev.sagan.platform.Coded;

/** What an agent is asked to be. Its instructions and answer schema are resources under {@code agents/}. */
public enum Role implements Coded {
    CLARIFIER,
    PLANNER,
    IMPLEMENTER,
    ANALYZER,
    FOLLOW_UP_PROPOSER,
    CLEAN_RESULT_DRAFTER,
    CRITIC,
    CONSISTENCY_CHECKER,
    CODE_REVIEWER,
    INTERPRETATION_CRITIC,
    CLEAN_RESULT_CRITIC,
    RECONCILER;

    public AgentRunKind kind() {
        return switch (this) {
            case CLARIFIER, PLANNER -> AgentRunKind.EXPERIMENT;
            case IMPLEMENTER, ANALYZER, FOLLOW_UP_PROPOSER, CLEAN_RESULT_DRAFTER -> AgentRunKind.APPLY;
            case CRITIC, CONSISTENCY_CHECKER, CODE_REVIEWER, INTERPRETATION_CRITIC, CLEAN_RESULT_CRITIC, RECONCILER ->
                AgentRunKind.QA;
        };
    }

    Class<? extends Record> answerType() {
        return switch (this) {
            case CLARIFIER -> Questions.class;
            case PLANNER -> PlannerAnswer.class;
            case IMPLEMENTER -> ImplementerReport.class;
            case ANALYZER, CLEAN_RESULT_DRAFTER -> WriteUp.class;
            case FOLLOW_UP_PROPOSER -> FollowUpIdeas.class;
            case CRITIC, CONSISTENCY_CHECKER, CODE_REVIEWER, INTERPRETATION_CRITIC, CLEAN_RESULT_CRITIC, RECONCILER ->
                Critique.class;
        };
    }

    /** "code reviewer". */
    public String words() {
        return code().replace('_', ' ');
    }

    boolean judges() {
        return answerType() == Critique.class;
    }

    boolean mayWrite() {
        return this == IMPLEMENTER;
    }
}

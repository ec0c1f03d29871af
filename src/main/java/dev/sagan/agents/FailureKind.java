package dev.sagan.agents;

import dev.sagan.platform.Coded;

/** Why a run's program stopped short. */
public enum FailureKind implements Coded {
    RATE_LIMIT("Rate or usage limit"),
    HALTED("Halted"),
    OVERLOADED("API overloaded or unreachable"),
    CONTEXT_OVERFLOW("Context overflow"),
    PROGRAM_ERROR("Program error"),
    NO_ANSWER("No answer"),
    BAD_ANSWER("Unusable answer"),
    SILENCE("Silence"),
    LOST("Process lost"),
    BAD_KEY("Key refused"),
    NO_CREDIT("No credit"),
    REFUSAL("Refused by the model"),
    API_ERROR("Call rejected"),
    TIME_LIMIT("Time limit"),
    SPEND_LIMIT("Token or spending limit"),
    PREFLIGHT("Could not start"),
    SETUP("Setup failed"),
    WORK_NOT_SAVED("Work not saved"),
    INTERNAL("Error in Sagan");

    private final String label;

    FailureKind(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** How often one run is resumed after this. */
    int mostResumes() {
        return switch (this) {
            case RATE_LIMIT, HALTED -> Integer.MAX_VALUE;
            case OVERLOADED -> 6;
            case CONTEXT_OVERFLOW, PROGRAM_ERROR, NO_ANSWER, BAD_ANSWER, SILENCE, LOST -> 1;
            case BAD_KEY,
                    NO_CREDIT,
                    REFUSAL,
                    API_ERROR,
                    TIME_LIMIT,
                    SPEND_LIMIT,
                    PREFLIGHT,
                    SETUP,
                    WORK_NOT_SAVED,
                    INTERNAL -> 0;
        };
    }
}

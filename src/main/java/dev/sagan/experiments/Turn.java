package dev.sagan.experiments;

import com.fasterxml.jackson.annotation.JsonValue;

/** Who has to act next, and how. */
public enum Turn {
    CLARIFY_SCOPE("Sagan turn: clarify scope"),
    CLARIFY_HYPOTHESIS("Sagan turn: clarify hypothesis and information gain"),
    DRAFT_PLAN("Sagan turn: draft plan"),
    RUN("Sagan turn: run and verify"),
    ANSWER("Owner turn: answer Sagan questions"),
    RESOLVE_GATE("Owner turn: resolve gate"),
    APPROVE("Owner turn: approve, defer, or reject"),
    REVIEW("Owner turn: review interpretation and propose follow-ups"),
    PROMOTE("Owner turn: promote clean result"),
    UNBLOCK("Owner turn: unblock or revise"),
    RESUME("Owner turn: resume when ready"),
    NONE("No active owner action");

    private final String label;

    Turn(String label) {
        this.label = label;
    }

    @JsonValue
    public String label() {
        return label;
    }

    public boolean isOwners() {
        return label.startsWith("Owner");
    }

    public boolean isSagans() {
        return label.startsWith("Sagan");
    }
}

package dev.sagan.experiments;

import com.fasterxml.jackson.annotation.JsonValue;

/** Who has to act next, and how. */
public enum Turn {
    CLARIFY_SCOPE(Side.SAGAN, "Sagan turn: clarify scope"),
    CLARIFY_HYPOTHESIS(Side.SAGAN, "Sagan turn: clarify hypothesis and information gain"),
    DRAFT_PLAN(Side.SAGAN, "Sagan turn: draft plan"),
    RUN(Side.SAGAN, "Sagan turn: run and verify"),
    ANSWER(Side.OWNER, "Owner turn: answer Sagan questions"),
    RESOLVE_GATE(Side.OWNER, "Owner turn: resolve gate"),
    APPROVE(Side.OWNER, "Owner turn: approve, defer, or reject"),
    REVIEW(Side.OWNER, "Owner turn: review interpretation and propose follow-ups"),
    PROMOTE(Side.OWNER, "Owner turn: promote clean result"),
    UNBLOCK(Side.OWNER, "Owner turn: unblock or revise"),
    RESUME(Side.OWNER, "Owner turn: resume when ready"),
    NONE(Side.NOBODY, "No active owner action");

    private enum Side {
        SAGAN,
        OWNER,
        NOBODY
    }

    private final Side side;
    private final String label;

    Turn(Side side, String label) {
        this.side = side;
        this.label = label;
    }

    @JsonValue
    public String label() {
        return label;
    }

    public boolean isOwners() {
        return side == Side.OWNER;
    }

    public boolean isSagans() {
        return side == Side.SAGAN;
    }
}

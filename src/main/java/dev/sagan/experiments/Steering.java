package dev.sagan.experiments;

import dev.sagan.platform.Refusal;

/** Where plans approve themselves, whoever tells the planner what to write is in effect approving it. */
public final class Steering {
    private Steering() {}

    public static void requireAllowed(Details experiment, boolean mayApprove) {
        if (experiment.autoApprovePlan() && !mayApprove) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN,
                    "approve_scope_required",
                    "This experiment approves its own plans, so only the owner may steer it: on its page, or with a token that"
                            + " has the approve scope. MCP tools never have it.");
        }
    }
}

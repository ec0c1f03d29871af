package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.experiments.Details;
import dev.sagan.timeline.Actor;

/** What a caller is to the rest of Sagan. */
final class Callers {
    private Callers() {}

    static Actor actor(Caller caller) {
        return Actor.user(caller.userId());
    }

    /** Where plans approve themselves, whoever tells the planner what to write is in effect approving it. */
    static void requireMaySteer(Caller caller, Details experiment) {
        if (experiment.autoApprovePlan()) {
            caller.requireApproveScope();
        }
    }
}

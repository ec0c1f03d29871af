package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Steering;
import dev.sagan.timeline.Actor;

/** What a caller is to the rest of Sagan. */
final class Callers {
    private Callers() {}

    static Actor actor(Caller caller) {
        return Actor.user(caller.userId());
    }

    static void requireMaySteer(Caller caller, Details experiment) {
        Steering.requireAllowed(experiment, caller.mayApprove());
    }
}

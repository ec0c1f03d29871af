package dev.sagan.workflow;

import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.timeline.Actor;
import org.jspecify.annotations.Nullable;

/**
 * A change of status.
 *
 * @param why goes on the timeline and the trail
 * @param feedback for the agent that works next
 * @param setback whether an agent's work is being sent back
 */
record Move(
        Status to,
        Actor actor,
        String why,
        @Nullable Status resumeStatus,
        @Nullable Blocker blocker,
        @Nullable String feedback,
        boolean setback) {

    static Move to(Status status, String why) {
        return new Move(status, Actor.SYSTEM, why, null, null, null, false);
    }

    /** Retry leads to {@code resumeStatus}. */
    static Move block(Blocker blocker, Status resumeStatus) {
        return new Move(Status.BLOCKED, Actor.SYSTEM, blocker.cause(), resumeStatus, blocker, null, false);
    }

    /** Retry takes up the same stage, with the same feedback. */
    static Move blockInPlace(Blocker blocker, Experiment experiment) {
        return block(blocker, experiment.status()).telling(experiment.progress().feedback());
    }

    static Move sendBack(Status status, String why, String feedback) {
        return new Move(status, Actor.SYSTEM, why, null, null, feedback, true);
    }

    Move by(Actor who) {
        return new Move(to, who, why, resumeStatus, blocker, feedback, setback);
    }

    Move resumingAt(Status status) {
        return new Move(to, actor, why, status, blocker, feedback, setback);
    }

    Move haltedBy(Blocker reason) {
        return new Move(to, actor, why, resumeStatus, reason, feedback, setback);
    }

    Move telling(@Nullable String text) {
        return new Move(to, actor, why, resumeStatus, blocker, text, setback);
    }
}

package dev.sagan.workflow;

import dev.sagan.compute.JobFailure;
import dev.sagan.experiments.Blocker;
import java.util.UUID;

/** What follows when the project's check does not pass on an agent's commit. */
record FailedCheck(UUID jobId, JobFailure failure) {
    static final String SENT_BACK = "The check failed, so its log goes back to the implementer.";

    String cause() {
        return "The project's check " + failure.cause();
    }

    /** If so, the commit is checked again, and no agent is troubled. */
    boolean isTheMachines() {
        return failure.kind() == JobFailure.Kind.MACHINE || failure.kind() == JobFailure.Kind.COLLECTION;
    }

    String feedback() {
        return cause() + " The end of its log:\n" + failure.logTail();
    }

    Blocker blocker() {
        return isTheMachines()
                ? new Blocker(cause(), "Retry runs the check again.", failure.logTail(), jobId, null)
                : new Blocker(
                        cause() + " The implementer has had " + Mover.MOST_TRIES + " tries.",
                        "Retry gives it more.",
                        failure.logTail(),
                        jobId,
                        null);
    }
}

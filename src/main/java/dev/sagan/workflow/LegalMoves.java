package dev.sagan.workflow;

import static dev.sagan.experiments.Status.APPROVED;
import static dev.sagan.experiments.Status.ARCHIVED;
import static dev.sagan.experiments.Status.AWAITING_CLARIFICATIONS;
import static dev.sagan.experiments.Status.AWAITING_PROMOTION;
import static dev.sagan.experiments.Status.BLOCKED;
import static dev.sagan.experiments.Status.CANCELLED;
import static dev.sagan.experiments.Status.CLARIFYING;
import static dev.sagan.experiments.Status.CLEAN_RESULT_DRAFTING;
import static dev.sagan.experiments.Status.CODE_REVIEWING;
import static dev.sagan.experiments.Status.COMPLETED;
import static dev.sagan.experiments.Status.FOLLOWUPS_RUNNING;
import static dev.sagan.experiments.Status.GATE_PENDING;
import static dev.sagan.experiments.Status.IMPLEMENTING;
import static dev.sagan.experiments.Status.INTERPRETING;
import static dev.sagan.experiments.Status.ON_HOLD;
import static dev.sagan.experiments.Status.PLANNING;
import static dev.sagan.experiments.Status.PLAN_PENDING;
import static dev.sagan.experiments.Status.PROPOSED;
import static dev.sagan.experiments.Status.QUEUED;
import static dev.sagan.experiments.Status.REVIEWING;
import static dev.sagan.experiments.Status.RUNNING;
import static dev.sagan.experiments.Status.TESTING;
import static dev.sagan.experiments.Status.VERIFYING;
import static java.util.Map.entry;

import dev.sagan.experiments.Progress;
import dev.sagan.experiments.Status;
import java.util.Map;
import java.util.Set;

/** Which status may follow which, for an experiment that Sagan drives. A status leads to itself when it is tried again. */
public final class LegalMoves {
    private static final Map<Status, Set<Status>> TABLE = Map.ofEntries(
            from(PROPOSED, CLARIFYING, PLAN_PENDING),
            from(CLARIFYING, CLARIFYING, AWAITING_CLARIFICATIONS, PLANNING, PLAN_PENDING, BLOCKED, ON_HOLD, CANCELLED),
            from(AWAITING_CLARIFICATIONS, CLARIFYING, PLAN_PENDING, ON_HOLD, CANCELLED),
            from(PLANNING, AWAITING_CLARIFICATIONS, PLANNING, PLAN_PENDING, BLOCKED, ON_HOLD, CANCELLED),
            from(PLAN_PENDING, APPROVED, PLANNING, PLAN_PENDING, ON_HOLD, CANCELLED),
            from(APPROVED, IMPLEMENTING, QUEUED, BLOCKED, ON_HOLD, CANCELLED),
            // A survey and an infra experiment leave these three for the owner, who may send the work back.
            from(IMPLEMENTING, CODE_REVIEWING, TESTING, AWAITING_PROMOTION, BLOCKED, ON_HOLD, CANCELLED),
            from(CODE_REVIEWING, IMPLEMENTING, TESTING, BLOCKED, ON_HOLD, CANCELLED),
            from(TESTING, IMPLEMENTING, QUEUED, AWAITING_PROMOTION, BLOCKED, ON_HOLD, CANCELLED),
            from(QUEUED, IMPLEMENTING, RUNNING, GATE_PENDING, VERIFYING, BLOCKED, ON_HOLD, CANCELLED),
            from(RUNNING, IMPLEMENTING, GATE_PENDING, VERIFYING, BLOCKED, ON_HOLD, CANCELLED),
            from(GATE_PENDING, QUEUED, PLAN_PENDING, ON_HOLD, CANCELLED),
            from(VERIFYING, INTERPRETING, BLOCKED, ON_HOLD, CANCELLED),
            from(
                    INTERPRETING,
                    INTERPRETING,
                    FOLLOWUPS_RUNNING,
                    REVIEWING,
                    AWAITING_PROMOTION,
                    BLOCKED,
                    ON_HOLD,
                    CANCELLED),
            from(FOLLOWUPS_RUNNING, INTERPRETING, REVIEWING, BLOCKED, ON_HOLD, CANCELLED),
            from(
                    REVIEWING,
                    INTERPRETING,
                    FOLLOWUPS_RUNNING,
                    CLEAN_RESULT_DRAFTING,
                    AWAITING_PROMOTION,
                    PLAN_PENDING,
                    ON_HOLD,
                    CANCELLED),
            from(CLEAN_RESULT_DRAFTING, CLEAN_RESULT_DRAFTING, AWAITING_PROMOTION, BLOCKED, ON_HOLD, CANCELLED),
            from(AWAITING_PROMOTION, COMPLETED, IMPLEMENTING, REVIEWING, PLAN_PENDING, ON_HOLD, CANCELLED),
            // These two also lead back to where the work stopped.
            from(BLOCKED, PLANNING, PLAN_PENDING, CANCELLED),
            from(ON_HOLD, PLANNING, PLAN_PENDING, CANCELLED),
            from(COMPLETED, ARCHIVED),
            from(CANCELLED, PLAN_PENDING, ARCHIVED));

    private LegalMoves() {}

    public static boolean allows(Progress progress, Status to) {
        return TABLE.getOrDefault(progress.status(), Set.of()).contains(to) || to == progress.resumeStatus();
    }

    private static Map.Entry<Status, Set<Status>> from(Status status, Status... next) {
        return entry(status, Set.of(next));
    }
}

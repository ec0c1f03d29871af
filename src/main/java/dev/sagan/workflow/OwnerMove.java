package dev.sagan.workflow;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Progress;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.Status;
import dev.sagan.experiments.Turn;
import dev.sagan.platform.Coded;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** What the owner can ask of an experiment. Pages offer, and refusals list, exactly the open ones. */
public enum OwnerMove implements Coded {
    /** Start an idea, send the answers, or ask for changes. */
    DISPATCH_PLANNER,
    APPROVE,
    DEFER,
    REJECT,
    IMPROVE,
    QUEUE_FOLLOWUPS,
    STOP_WAITING,
    DONE_REVIEWING,
    PROMOTE,
    REOPEN_REVIEW,
    RETRY,
    RESUME,
    /** Propose a plan of the owner's, on the repository's current commit. */
    REVISE,
    PAUSE,
    CANCEL,
    ARCHIVE;

    private static final Set<Status> BEFORE_APPROVAL = Set.of(
            Status.PROPOSED, Status.CLARIFYING, Status.AWAITING_CLARIFICATIONS, Status.PLANNING, Status.PLAN_PENDING);

    public static List<OwnerMove> openTo(Experiment experiment) {
        return Arrays.stream(values()).filter(move -> move.isOpenTo(experiment)).toList();
    }

    public boolean isOpenTo(Experiment experiment) {
        return experiment.isDriven() ? isOpenToDriven(experiment) : isOpenToRecord(experiment);
    }

    void require(Experiment experiment, String attempt) {
        if (!isOpenTo(experiment)) {
            throw new IllegalMove(experiment, attempt);
        }
    }

    private boolean isOpenToDriven(Experiment experiment) {
        Progress progress = experiment.progress();
        Status status = progress.status();
        boolean deferred = status == Status.ON_HOLD && progress.resumeStatus() == Status.PLAN_PENDING;
        return switch (this) {
            case DISPATCH_PLANNER ->
                status == Status.AWAITING_CLARIFICATIONS
                        || (!experiment.isBeingWorkedOn() && LegalMoves.allows(progress, Status.PLANNING));
            case APPROVE, REJECT -> status == Status.PLAN_PENDING || deferred;
            case DEFER -> status == Status.PLAN_PENDING;
            case PROMOTE -> status == Status.AWAITING_PROMOTION;
            case IMPROVE, QUEUE_FOLLOWUPS, DONE_REVIEWING -> status == Status.REVIEWING;
            case STOP_WAITING -> status == Status.FOLLOWUPS_RUNNING;
            case REOPEN_REVIEW ->
                status == Status.AWAITING_PROMOTION && progress.route() == Route.AGENT && experiment.hasCleanResult();
            case RETRY -> status == Status.BLOCKED;
            case RESUME -> status == Status.ON_HOLD;
            case REVISE -> LegalMoves.allows(progress, Status.PLAN_PENDING);
            case PAUSE -> LegalMoves.allows(progress, Status.ON_HOLD) && progress.blocker() == null;
            case CANCEL -> LegalMoves.allows(progress, Status.CANCELLED);
            case ARCHIVE -> LegalMoves.allows(progress, Status.ARCHIVED);
        };
    }

    /** On a record these only set a status, except the two that make Sagan take it over. */
    private boolean isOpenToRecord(Experiment experiment) {
        Status status = experiment.status();
        return switch (this) {
            case DISPATCH_PLANNER, REVISE -> BEFORE_APPROVAL.contains(status);
            case APPROVE, DEFER, REJECT -> status.turn() == Turn.APPROVE;
            case PROMOTE -> status == Status.AWAITING_PROMOTION;
            case QUEUE_FOLLOWUPS -> status == Status.REVIEWING;
            case IMPROVE, STOP_WAITING, DONE_REVIEWING, REOPEN_REVIEW, RETRY, RESUME, PAUSE -> false;
            case CANCEL -> status.turn() != Turn.NONE;
            case ARCHIVE -> status != Status.ARCHIVED;
        };
    }
}

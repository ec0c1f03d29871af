package dev.sagan.web.experiment;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.Status;
import dev.sagan.web.page.Formats;
import dev.sagan.workflow.OwnerMove;
import java.util.List;
import java.util.Set;

/** The owner's moves as the pages name and address them. */
public final class Moves {
    // These have a card of their own.
    private static final Set<OwnerMove> DECISIONS = Set.of(
            OwnerMove.APPROVE,
            OwnerMove.DEFER,
            OwnerMove.REJECT,
            OwnerMove.PROMOTE,
            OwnerMove.RETRY,
            OwnerMove.RESUME,
            OwnerMove.IMPROVE,
            OwnerMove.QUEUE_FOLLOWUPS,
            OwnerMove.STOP_WAITING,
            OwnerMove.DONE_REVIEWING,
            OwnerMove.REOPEN_REVIEW);

    private Moves() {}

    public static String href(Experiment experiment, OwnerMove move) {
        return experiment.href() + "/" + move.code();
    }

    /** The open moves that the page offers nowhere but in its top bar. */
    public static List<OwnerMove> inTopBar(Experiment experiment) {
        boolean plannerHasCard = OwnerMove.APPROVE.isOpenTo(experiment)
                || experiment.status() == Status.PROPOSED
                || experiment.status() == Status.AWAITING_CLARIFICATIONS;
        return OwnerMove.openTo(experiment).stream()
                .filter(move -> !DECISIONS.contains(move))
                .filter(move -> move != OwnerMove.DISPATCH_PLANNER || !plannerHasCard)
                // Pausing a plan that waits for approval is deferring it.
                .filter(move -> move != OwnerMove.PAUSE || !OwnerMove.DEFER.isOpenTo(experiment))
                .toList();
    }

    /** A plan that the owner wrote for the light path is changed with Revise, so its approval card offers no planner. */
    public static boolean hasButton(Experiment experiment, OwnerMove move) {
        return move != OwnerMove.DISPATCH_PLANNER
                || experiment.progress().route() != Route.LIGHT
                || !OwnerMove.APPROVE.isOpenTo(experiment);
    }

    /** Whether a page with a form comes between the button and the move. */
    public static boolean asksFirst(OwnerMove move) {
        return switch (move) {
            case DISPATCH_PLANNER, REJECT, REVISE, PAUSE, CANCEL, ARCHIVE -> true;
            case APPROVE,
                    DEFER,
                    PROMOTE,
                    RETRY,
                    RESUME,
                    IMPROVE,
                    QUEUE_FOLLOWUPS,
                    STOP_WAITING,
                    DONE_REVIEWING,
                    REOPEN_REVIEW -> false;
        };
    }

    public static String label(Experiment experiment, OwnerMove move) {
        boolean idea = experiment.status() == Status.PROPOSED;
        return switch (move) {
            case DISPATCH_PLANNER -> idea ? "Start" : "Ask for changes";
            case REVISE -> idea || experiment.status() == Status.AWAITING_CLARIFICATIONS ? "Write the plan" : "Revise";
            case APPROVE,
                    DEFER,
                    REJECT,
                    PROMOTE,
                    RETRY,
                    RESUME,
                    PAUSE,
                    CANCEL,
                    ARCHIVE,
                    IMPROVE,
                    STOP_WAITING,
                    DONE_REVIEWING,
                    REOPEN_REVIEW -> Formats.words(move.code());
            case QUEUE_FOLLOWUPS -> "Queue as experiments";
        };
    }
}

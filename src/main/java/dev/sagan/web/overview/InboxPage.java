package dev.sagan.web.overview;

import dev.sagan.experiments.Experiment;
import dev.sagan.inbox.Activity;
import dev.sagan.inbox.Errand;
import dev.sagan.inbox.InboxItem;
import dev.sagan.inbox.MachineAlert;
import java.util.List;

/** {@code ideas} holds the newest of {@code ideaCount}. */
public record InboxPage(
        List<InboxItem> yourTurn,
        List<Errand> errands,
        List<MachineAlert> alerts,
        List<Activity> running,
        List<InboxItem> onHold,
        List<Experiment> ideas,
        int ideaCount) {
    public boolean isEmpty() {
        return yourTurn.isEmpty()
                && errands.isEmpty()
                && alerts.isEmpty()
                && running.isEmpty()
                && onHold.isEmpty()
                && ideas.isEmpty();
    }

    public static String action(InboxItem item) {
        return switch (item.ask()) {
            case APPROVE -> "Review plan";
            case ANSWER -> "Answer questions";
            case PROMOTE -> item.result() == null ? "Open" : "Read result";
            case REVIEW -> item.result() == null ? "Open" : "Read draft";
            case RAISE_LIMIT -> "Raise the limit";
            case RESOLVE_GATE -> item.experiment().isDriven() ? "Go ahead or skip" : "Open";
            case LIFT_HALT,
                    UNBLOCK,
                    REVISE,
                    RESUME,
                    START,
                    PUSH,
                    ACCEPT,
                    MERGE,
                    RECHECK,
                    EXTEND,
                    DELETE_DISK,
                    CHECK_PROVIDER,
                    DELETE_ORPHAN -> "Open";
        };
    }

    public static String action(Errand errand) {
        return switch (errand.ask()) {
            case APPROVE -> "Review plan";
            case ANSWER -> "Answer questions";
            case ACCEPT, MERGE -> "Review changes";
            default -> "Open";
        };
    }
}

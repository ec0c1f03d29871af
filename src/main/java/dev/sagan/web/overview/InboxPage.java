package dev.sagan.web.overview;

import dev.sagan.board.CardKind;
import dev.sagan.experiments.Experiment;
import dev.sagan.inbox.Activity;
import dev.sagan.inbox.Errand;
import dev.sagan.inbox.InboxItem;
import dev.sagan.inbox.MachineAlert;
import dev.sagan.timeline.EntityKind;
import dev.sagan.web.board.MoveCardPage;
import java.util.List;
import java.util.stream.Stream;

/** {@code ideas} holds the newest of {@code ideaCount}. */
public record InboxPage(
        List<InboxItem> yourTurn,
        List<Errand> errands,
        List<MachineAlert> alerts,
        List<Activity> running,
        List<InboxItem> onHold,
        List<Experiment> ideas,
        int ideaCount) {
    private static final int MOST_IN_A_GROUP = 50;

    /** The first of a group, so that hundreds of old reviews do not slow the page. */
    public List<InboxItem> shown(InboxItem.Group group) {
        return of(group).limit(MOST_IN_A_GROUP).toList();
    }

    public long notShown(InboxItem.Group group) {
        return of(group).skip(MOST_IN_A_GROUP).count();
    }

    private Stream<InboxItem> of(InboxItem.Group group) {
        return yourTurn.stream().filter(item -> item.ask().group() == group);
    }

    /** A filed result has no decision on its page; its card's moves settle it. */
    public static String settledAt(Errand errand) {
        return isFiledResult(errand)
                ? MoveCardPage.href(
                        CardKind.CLEAN_RESULT, errand.label().entity().id())
                : errand.href();
    }

    private static boolean isFiledResult(Errand errand) {
        return errand.label().entity().kind() == EntityKind.CLEAN_RESULT && errand.ask() != InboxItem.Ask.RECHECK;
    }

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
            default -> isFiledResult(errand) ? "Decide" : "Open";
        };
    }
}

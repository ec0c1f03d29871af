package dev.sagan.board;

import dev.sagan.experiments.Details;

/** Later is no status: it is where early work of low priority stands. */
final class Priorities {
    private Priorities() {}

    static Details.Priority after(Details.Priority before, boolean movedToLater) {
        if (movedToLater) {
            return Details.Priority.LOW;
        }
        return before == Details.Priority.LOW ? Details.Priority.NORMAL : before;
    }
}

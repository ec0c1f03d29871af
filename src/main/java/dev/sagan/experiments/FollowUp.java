package dev.sagan.experiments;

import java.util.UUID;

/**
 * An experiment that was queued from another's result.
 *
 * @param baseCommit what the parent ran, and so what the child starts from
 * @param unasked whether the project's policy started it, and not the owner
 * @param awaited whether the parent has yet to go on from it
 */
public record FollowUp(Experiment child, UUID parentId, String baseCommit, boolean unasked, boolean awaited) {
    /** A blocked child has not, and nor has one whose result waits for the owner. */
    public boolean hasEnded() {
        return child.turn() == Turn.NONE;
    }

    public boolean holdsParent() {
        return awaited && !hasEnded();
    }
}

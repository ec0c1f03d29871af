package dev.sagan.web.discussion;

import dev.sagan.discussion.Comment;
import dev.sagan.discussion.CommentThread;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.FollowUp;
import dev.sagan.workflow.OwnerMove;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The comments and follow-ups on a page.
 *
 * @param href where its forms are sent
 * @param experiment null for a result that has none
 */
public record Discussion(
        String href,
        @Nullable Experiment experiment,
        List<CommentThread> threads,
        List<FollowUp> followUps,
        @Nullable Experiment parent) {
    public List<CommentThread> of(Comment.Kind kind) {
        return threads.stream().filter(thread -> thread.first().kind() == kind).toList();
    }

    public long countOpen(Comment.Kind kind) {
        return threads.stream().filter(thread -> thread.isOpen(kind)).count();
    }

    public boolean may(OwnerMove move) {
        return experiment != null && move.isOpenTo(experiment);
    }

    public boolean showsFollowUps() {
        return may(OwnerMove.QUEUE_FOLLOWUPS)
                || !followUps.isEmpty()
                || !of(Comment.Kind.TODO).isEmpty();
    }
}

package dev.sagan.web.discussion;

import dev.sagan.access.Caller;
import dev.sagan.agents.AgentRun;
import dev.sagan.agents.Provider;
import dev.sagan.discussion.Anchor;
import dev.sagan.discussion.Author;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.CommentThread;
import dev.sagan.discussion.Revision;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.FollowUp;
import dev.sagan.timeline.Entity;
import dev.sagan.workflow.OwnerMove;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The comments on a page, as one reader sees them. {@code discussion/comments.jte} shows it.
 *
 * @param href where its forms are sent
 * @param pageHref where they lead back to
 * @param anchors by thread, for those that quote the record's text
 * @param awaited by thread, the runs that have yet to answer
 * @param revision the record's latest, for the owner
 * @param replacedTexts how the record read before each Revise, newest first, for the owner
 */
public record Discussion(
        Entity about,
        String href,
        String pageHref,
        Reader reader,
        List<CommentThread> threads,
        Map<UUID, Anchor> anchors,
        Map<UUID, List<AgentRun>> awaited,
        boolean revisable,
        @Nullable Revision revision,
        List<String> replacedTexts,
        Review review) {

    /**
     * Who reads it.
     *
     * @param handles whom they can call with an @
     * @param guests how many guests read along
     * @param linked whether a share link shows the record, though never its comments
     */
    public record Reader(
            Caller caller, boolean mayComment, boolean following, List<String> handles, int guests, boolean linked) {
        public boolean isOwner() {
            return caller.isOwner();
        }

        public boolean wrote(Comment comment) {
            return caller.userId().equals(comment.authorUserId());
        }

        /** The name of the agent that their reply would go to. */
        public @Nullable String agentOf(CommentThread thread) {
            Provider agent = thread.first().goesOnWith();
            return agent != null && (isOwner() || handles.contains(agent.command()))
                    ? Author.Kind.of(agent).label()
                    : null;
        }

        public boolean maySettle(CommentThread thread) {
            return mayComment && (isOwner() || wrote(thread.first()));
        }

        public boolean mayEdit(Comment comment) {
            return mayComment && comment.isEditable() && (wrote(comment) || (isOwner() && !comment.byGuest()));
        }
    }

    /** What the owner's pages of an experiment and its results add. There, to-dos are proposed follow-ups. */
    public record Review(
            @Nullable Experiment experiment,
            List<FollowUp> followUps,
            @Nullable Experiment parent) {
        static final Review NONE = new Review(null, List.of(), null);
    }

    public @Nullable Experiment experiment() {
        return review.experiment();
    }

    public List<FollowUp> followUps() {
        return review.followUps();
    }

    public @Nullable Experiment parent() {
        return review.parent();
    }

    /** Those under "Comments". */
    public List<CommentThread> listed() {
        return experiment() == null ? threads : of(Comment.Kind.DISCUSSION);
    }

    public List<CommentThread> of(Comment.Kind kind) {
        return threads.stream().filter(thread -> thread.first().kind() == kind).toList();
    }

    public long countOpen(Comment.Kind kind) {
        return threads.stream().filter(thread -> thread.isOpen(kind)).count();
    }

    public boolean may(OwnerMove move) {
        Experiment experiment = experiment();
        return experiment != null && move.isOpenTo(experiment);
    }

    public boolean showsFollowUps() {
        return experiment() != null
                && (may(OwnerMove.QUEUE_FOLLOWUPS)
                        || !followUps().isEmpty()
                        || !of(Comment.Kind.TODO).isEmpty());
    }

    public boolean isBeingRevised() {
        return revision != null && !revision.ended();
    }

    /** Whether an agent is about to add to it. */
    public boolean isAwaiting() {
        return !awaited.isEmpty() || isBeingRevised();
    }
}

package dev.sagan.workflow;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.Role;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.CommentThread;
import dev.sagan.discussion.Comments;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Refusal;
import dev.sagan.results.Rewrite;
import dev.sagan.timeline.Actor;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** The owner's moves between an agent's draft and the result that waits to be accepted. */
@Service
public class OwnersReview {
    public static final int MOST_QUEUED = 20;

    /** The analyzer's run, and how many threads of each kind it was given. */
    public record Improvement(UUID runId, int comments, int quickFollowUps) {}

    private final Mover mover;
    private final AgentCalls agents;
    private final ReviewCalls reviews;
    private final WriteUpCalls calls;
    private final Rewriter rewriter;
    private final FollowUpStage followUps;
    private final Comments comments;
    private final AgentRuns agentRuns;

    OwnersReview(
            Mover mover,
            AgentCalls agents,
            ReviewCalls reviews,
            WriteUpCalls calls,
            Rewriter rewriter,
            FollowUpStage followUps,
            Comments comments,
            AgentRuns agentRuns) {
        this.mover = mover;
        this.agents = agents;
        this.reviews = reviews;
        this.calls = calls;
        this.rewriter = rewriter;
        this.followUps = followUps;
        this.comments = comments;
        this.agentRuns = agentRuns;
    }

    /** Sends the open comments, and these proposed follow-ups, to the analyzer. */
    public Improvement improve(UUID id, List<UUID> quickFollowUpIds, Actor actor) {
        return mover.locked(id, locked -> {
            if (improvingRun(locked).isPresent()) {
                throw Refusal.conflict(
                        "improve_already_in_flight",
                        "The analyzer is already improving #" + locked.number() + ". Wait for its new version.");
            }
            requireReviewing(locked, "be improved");
            List<CommentThread> open = openComments(id);
            List<CommentThread> quick = proposals(id, quickFollowUpIds);
            if (open.isEmpty() && quick.isEmpty()) {
                throw Refusal.invalid(
                        "nothing_to_do", "There is nothing to improve on. Write a comment, or pick a quick follow-up.");
            }
            OwnerMove.IMPROVE.require(locked, "be improved by Sagan, which did not run it");
            agents.requireReady(locked);
            AgentRun run = rewriter.begin(
                    locked,
                    Rewrite.Purpose.IMPROVE,
                    Stream.concat(open.stream(), quick.stream()).toList(),
                    actor,
                    "The owner asked for improvements.");
            return new Improvement(run.id(), open.size(), quick.size());
        });
    }

    /** Makes a child of each of these that is an open proposal. */
    public List<Experiment> queueFollowUps(UUID id, List<UUID> proposalIds, Actor actor) {
        return mover.locked(id, locked -> {
            requireReviewing(locked, "have follow-ups queued");
            List<CommentThread> picked = proposals(id, proposalIds);
            if (picked.isEmpty() || picked.size() > MOST_QUEUED) {
                throw Refusal.invalid(
                        "no_matching_proposals",
                        "Pick 1 to " + MOST_QUEUED + " of the open follow-ups of #" + locked.number() + ".");
            }
            if (locked.isDriven()) {
                agents.requireReady(locked);
            }
            return followUps.queue(locked, picked, actor);
        });
    }

    /** The follow-ups go on, and their parent goes on without them. */
    public void stopWaiting(UUID id, Actor actor) {
        make(
                id,
                OwnerMove.STOP_WAITING,
                "stop waiting for follow-ups",
                locked -> followUps.goOn(locked, actor, "The owner stopped waiting for its follow-ups."));
    }

    public void finish(UUID id, Actor actor) {
        String why = "The owner is done reviewing.";
        make(id, OwnerMove.DONE_REVIEWING, "have its review finished", locked -> {
            if (reviews.areFinishingTouchesWanted(locked)) {
                // A guest's words go to an agent only where the owner sends them, by Improve.
                List<CommentThread> own = openComments(id).stream()
                        .flatMap(thread -> thread.withoutGuests().stream())
                        .toList();
                rewriter.begin(locked, Rewrite.Purpose.CLEAN_RESULT, own, actor, why);
            } else {
                String note = reviews.areWanted(locked) ? " The budget is spent, so the draft goes on as it is." : "";
                mover.move(
                        locked, Move.to(Status.AWAITING_PROMOTION, why + note).by(actor));
            }
        });
    }

    public void reopen(UUID id, Actor actor) {
        make(
                id,
                OwnerMove.REOPEN_REVIEW,
                "go back to review",
                locked -> mover.move(
                        locked,
                        Move.to(Status.REVIEWING, "The owner reopened the review.")
                                .by(actor)));
    }

    /** Without the proposed follow-ups. */
    public List<CommentThread> openComments(UUID id) {
        return comments.threadsOfExperiment(id).stream()
                .filter(thread -> thread.isOpen(Comment.Kind.DISCUSSION))
                .toList();
    }

    /** The analyzer's latest run, from Improve until the owner has the result back. */
    public Optional<UUID> improvingRun(Experiment experiment) {
        if (!experiment.isDriven() || experiment.status() != Status.INTERPRETING || !experiment.hasCleanResult()) {
            return Optional.empty();
        }
        return Optional.ofNullable(calls.read(experiment).rewrite())
                .filter(rewrite -> rewrite.purpose() == Rewrite.Purpose.IMPROVE)
                .flatMap(rewrite -> agentRuns.forScope(experiment.id()).stream()
                        .filter(run -> run.role() == Role.ANALYZER)
                        .findFirst())
                .map(AgentRun::id);
    }

    private void make(UUID id, OwnerMove move, String attempt, Consumer<Experiment> step) {
        mover.locked(id, locked -> {
            move.require(locked, attempt);
            step.accept(locked);
            return locked;
        });
    }

    private List<CommentThread> proposals(UUID id, List<UUID> picked) {
        return comments.threadsOfExperiment(id).stream()
                .filter(thread -> thread.isOpen(Comment.Kind.TODO) && picked.contains(thread.id()))
                .toList();
    }

    private static void requireReviewing(Experiment experiment, String attempt) {
        if (experiment.status() != Status.REVIEWING) {
            throw Refusal.conflict("invalid_status", new IllegalMove(experiment, attempt).getMessage());
        }
    }
}

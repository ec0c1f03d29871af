package dev.sagan.web.experiment;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Actor;
import dev.sagan.workflow.Controls;
import dev.sagan.workflow.Decisions;
import dev.sagan.workflow.DiskConsent;
import dev.sagan.workflow.OwnerMove;
import dev.sagan.workflow.OwnersReview;
import dev.sagan.workflow.Proposals;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Turns a move's form into the workflow's call. */
@Component
class MoveMaker {
    private final Transactions transactions;
    private final Experiments experiments;
    private final Proposals proposals;
    private final Decisions decisions;
    private final Controls controls;
    private final OwnersReview review;
    private final DiskConsent diskConsent;

    MoveMaker(
            Transactions transactions,
            Experiments experiments,
            Proposals proposals,
            Decisions decisions,
            Controls controls,
            OwnersReview review,
            DiskConsent diskConsent) {
        this.transactions = transactions;
        this.experiments = experiments;
        this.proposals = proposals;
        this.decisions = decisions;
        this.controls = controls;
        this.review = review;
        this.diskConsent = diskConsent;
    }

    void make(Experiment experiment, OwnerMove move, MovePage.Form form, Actor owner) {
        UUID id = experiment.id();
        String note = Texts.blankToNull(form.note());
        switch (move) {
            case DISPATCH_PLANNER -> {
                requireUnmoved(experiment, form.attempt());
                inProject(id, form.project(), () -> proposals.dispatchPlanner(id, note, owner));
            }
            case APPROVE -> {
                var seen = new Decisions.Seen(form.seal(), null);
                if (Boolean.TRUE.equals(form.deleteDisks())) {
                    diskConsent.approveWith(id, seen, owner, note);
                } else {
                    decisions.approve(id, seen, owner, note);
                }
            }
            case DEFER -> decisions.defer(id, owner, note);
            case REJECT -> {
                requireUnmoved(experiment, form.attempt());
                decisions.reject(id, owner, note);
            }
            case PROMOTE -> {
                Boolean useful = form.useful();
                if (useful == null) {
                    throw Refusal.invalid("Say whether the result is useful.");
                }
                decisions.promote(id, useful, owner, note);
            }
            case STOP_WAITING -> review.stopWaiting(id, owner);
            case DONE_REVIEWING -> review.finish(id, owner);
            case REOPEN_REVIEW -> review.reopen(id, owner);
            case IMPROVE, QUEUE_FOLLOWUPS -> throw Refusal.invalid("Do this on the result's page.");
            case RETRY -> controls.retry(id, owner);
            case RESUME -> controls.resume(id, owner);
            case PAUSE -> controls.pause(id, owner, note);
            case CANCEL -> controls.cancel(id, owner, note);
            case ARCHIVE -> controls.setStatus(id, Status.ARCHIVED, owner, note);
            case REVISE -> throw new IllegalArgumentException("Revising takes a plan");
        }
    }

    /** Makes a move in the project that a form chose, if it chose one. If the move is refused, the choice is not kept. */
    <T> T inProject(UUID id, @Nullable UUID project, Supplier<T> move) {
        if (project == null) {
            return move.get();
        }
        return transactions.call(() -> {
            experiments.edit(id, details -> details.projectId() == null ? details.inProject(project) : details);
            return move.get();
        });
    }

    /** From an old tab, these moves would throw away a plan or questions that the owner has not seen. */
    static void requireUnmoved(Experiment experiment, @Nullable Integer attemptSeen) {
        if (attemptSeen == null || attemptSeen != experiment.progress().attempt()) {
            throw Refusal.conflict(
                    "wrong_status",
                    "#" + experiment.number() + " has changed since this form was shown, and is now "
                            + experiment.status().words() + ". Look at it before you send this again.");
        }
    }
}

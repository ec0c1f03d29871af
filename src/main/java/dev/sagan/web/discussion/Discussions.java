package dev.sagan.web.discussion;

import dev.sagan.discussion.Author;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.Comments;
import dev.sagan.discussion.NewComment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.FollowUp;
import dev.sagan.experiments.FollowUps;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.workflow.OwnersReview;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Reads a page's discussion, and carries out its forms. */
@Component
public class Discussions {
    private final Transactions transactions;
    private final Comments comments;
    private final Experiments experiments;
    private final FollowUps followUps;
    private final OwnersReview review;

    Discussions(
            Transactions transactions,
            Comments comments,
            Experiments experiments,
            FollowUps followUps,
            OwnersReview review) {
        this.transactions = transactions;
        this.comments = comments;
        this.experiments = experiments;
        this.followUps = followUps;
        this.review = review;
    }

    /** An experiment and its results share one discussion. */
    public Discussion read(Entity record, String pageHref) {
        String href = pageHref + "/comments";
        return comments.experimentOf(record)
                .map(id -> new Discussion(
                        href,
                        experiments.get(id),
                        comments.threadsOfExperiment(id),
                        followUps.ofParent(id),
                        followUps
                                .asChild(id)
                                .map(FollowUp::parentId)
                                .map(experiments::get)
                                .orElse(null)))
                .orElseGet(() -> new Discussion(href, null, comments.threadsOn(record), List.of(), null));
    }

    /** All of it or, if it is refused, none. */
    public void carryOut(Entity record, DiscussionForm form, Actor owner) {
        DiscussionForm.Action action = form.action();
        if (action == null) {
            throw Refusal.invalid("Press one of the form's buttons.");
        }
        Author author = Author.person(owner);
        transactions.run(() -> {
            if (action.sendsCommentBox()
                    && (action == DiscussionForm.Action.COMMENT || !form.body().isBlank())) {
                comments.post(new NewComment(record, null, Comment.Kind.DISCUSSION, form.body(), form.quote()), author);
            }
            switch (action) {
                case COMMENT -> {}
                case REPLY -> comments.post(NewComment.replyTo(comments.get(named(form)), form.body()), author);
                case EDIT -> comments.edit(named(form), form.body());
                case RESOLVE -> comments.resolve(afterAnyReply(form, author), owner, null);
                case REOPEN -> comments.reopen(afterAnyReply(form, author));
                case PROPOSE ->
                    comments.post(NewComment.todo(Entity.experiment(experimentOf(record)), form.body()), author);
                case IMPROVE -> review.improve(experimentOf(record), form.picks(), owner);
                case QUEUE -> review.queueFollowUps(experimentOf(record), form.picks(), owner);
                case DONE -> review.finish(experimentOf(record), owner);
            }
        });
    }

    /** Resolve and Reopen are buttons of the reply's form. */
    private UUID afterAnyReply(DiscussionForm form, Author author) {
        if (!form.body().isBlank()) {
            comments.post(NewComment.replyTo(comments.get(named(form)), form.body()), author);
        }
        return named(form);
    }

    private UUID experimentOf(Entity record) {
        return comments.experimentOf(record)
                .orElseThrow(() -> Refusal.invalid("This result belongs to no experiment."));
    }

    private static UUID named(DiscussionForm form) {
        return Optional.ofNullable(form.comment()).orElseThrow(() -> Refusal.invalid("The form names no comment."));
    }
}

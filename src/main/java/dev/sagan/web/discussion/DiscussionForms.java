package dev.sagan.web.discussion;

import dev.sagan.access.Caller;
import dev.sagan.access.Permissions;
import dev.sagan.conversations.Commenting;
import dev.sagan.conversations.Revising;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.Comments;
import dev.sagan.discussion.NewComment;
import dev.sagan.discussion.Subscriptions;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.workflow.OwnersReview;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Carries out a discussion's forms. */
@Component
public class DiscussionForms {
    private final Transactions transactions;
    private final Permissions permissions;
    private final Comments comments;
    private final Commenting commenting;
    private final Subscriptions subscriptions;
    private final Revising revising;
    private final OwnersReview review;

    DiscussionForms(
            Transactions transactions,
            Permissions permissions,
            Comments comments,
            Commenting commenting,
            Subscriptions subscriptions,
            Revising revising,
            OwnersReview review) {
        this.transactions = transactions;
        this.permissions = permissions;
        this.comments = comments;
        this.commenting = commenting;
        this.subscriptions = subscriptions;
        this.revising = revising;
        this.review = review;
    }

    /** All of it or, if it is refused, none. */
    public void carryOut(Entity record, DiscussionForm form, Caller caller) {
        permissions.requireRead(caller, record);
        DiscussionForm.Action action = form.action();
        if (action == null) {
            throw Refusal.invalid("Press one of the form's buttons.");
        }
        Actor actor = Actor.user(caller.userId());
        transactions.run(() -> {
            if (action.sendsCommentBox()
                    && (action == DiscussionForm.Action.COMMENT || !form.body().isBlank())) {
                commenting.post(
                        caller, new NewComment(record, null, Comment.Kind.DISCUSSION, form.body(), form.quote()), null);
            }
            switch (action) {
                case COMMENT -> {}
                case TODO ->
                    commenting.post(
                            caller, new NewComment(record, null, Comment.Kind.TODO, form.body(), form.quote()), null);
                case REPLY -> reply(form, caller);
                case EDIT -> commenting.edit(caller, named(form), form.body());
                case RESOLVE -> commenting.resolve(caller, afterAnyReply(form, caller), null);
                case SUM_UP -> commenting.resolve(caller, named(form), form.body());
                case AGENT_SUMS_UP -> commenting.resolveAndSumUp(caller, afterAnyReply(form, caller));
                case REOPEN -> commenting.reopen(caller, afterAnyReply(form, caller));
                case DISMISS_AGENT -> {
                    commenting.setGoingOn(caller, named(form), false);
                    afterAnyReply(form, caller);
                }
                case MAKE_TASK -> commenting.makeTask(caller, afterAnyReply(form, caller));
                case NOTIFY -> subscriptions.setFollowing(caller.userId(), record, true);
                case MUTE -> subscriptions.setFollowing(caller.userId(), record, false);
                case REVISE -> revising.revise(caller, record);
                case PROPOSE ->
                    commenting.post(
                            caller, NewComment.todo(Entity.experiment(reviewed(record, caller)), form.body()), null);
                case IMPROVE -> review.improve(reviewed(record, caller), form.picks(), actor);
                case QUEUE -> review.queueFollowUps(reviewed(record, caller), form.picks(), actor);
                case DONE -> review.finish(reviewed(record, caller), actor);
            }
        });
    }

    /** A thread's other buttons are in its reply's form, and lose no typed text. */
    private UUID afterAnyReply(DiscussionForm form, Caller caller) {
        if (!form.body().isBlank()) {
            reply(form, caller);
        }
        return named(form);
    }

    private void reply(DiscussionForm form, Caller caller) {
        commenting.post(caller, NewComment.replyTo(comments.get(named(form)), form.body()), null);
    }

    private UUID reviewed(Entity record, Caller caller) {
        caller.requireApproveScope();
        return comments.experimentOf(record)
                .orElseThrow(() -> Refusal.invalid("This record belongs to no experiment."));
    }

    private static UUID named(DiscussionForm form) {
        return Optional.ofNullable(form.comment()).orElseThrow(() -> Refusal.invalid("The form names no comment."));
    }
}

package dev.sagan.conversations;

import dev.sagan.access.Caller;
import dev.sagan.access.Permissions;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.CommentThread;
import dev.sagan.discussion.Comments;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Steering;
import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Entity;
import java.time.Duration;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Who may write what in a discussion. */
@Component
class CommentRules {
    private static final int MOST_BY_A_GUEST = 30;
    private static final Duration WITHIN = Duration.ofMinutes(10);

    private final Permissions permissions;
    private final Comments comments;
    private final Experiments experiments;

    CommentRules(Permissions permissions, Comments comments, Experiments experiments) {
        this.permissions = permissions;
        this.comments = comments;
        this.experiments = experiments;
    }

    /** Each comment can ring the owner's phone. */
    void requireHumanPace(Caller caller) {
        if (!caller.isOwner()
                && comments.countWrittenSince(caller.userId(), Instant.now().minus(WITHIN)) >= MOST_BY_A_GUEST) {
            throw new Refusal(
                    Refusal.Kind.TOO_OFTEN,
                    "too_many_comments",
                    "A guest can write " + MOST_BY_A_GUEST + " comments in " + WITHIN.toMinutes()
                            + " minutes. Send this one in a few minutes.");
        }
    }

    void requireMayWriteIn(Caller caller, CommentThread thread) {
        if (thread.isOwnersAlone()) {
            caller.requireOwner();
        } else if (caller.isOwner() && !caller.mayApprove()) {
            permissions.requireNoMentorOf(thread.first().about());
        }
    }

    void requireAuthorOrOwner(Caller caller, Comment comment) {
        requireMayWrite(caller, comment.about());
        if (!caller.isOwner() && !caller.userId().equals(comment.authorUserId())) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN,
                    "author_or_owner_required",
                    "Only its author or the owner can change this. Reply to it instead.");
        }
    }

    /** The planner reads the owner's open comments. A guest's reach it only by Revise. */
    void requireMayWrite(Caller caller, Entity about) {
        permissions.requireComment(caller, about);
        if (caller.isOwner()) {
            comments.experimentOf(about)
                    .ifPresent(id -> Steering.requireAllowed(experiments.get(id).details(), caller.mayApprove()));
        }
    }
}

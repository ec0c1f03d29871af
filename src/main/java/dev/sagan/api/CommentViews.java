package dev.sagan.api;

import dev.sagan.access.Accounts;
import dev.sagan.agents.AgentRuns;
import dev.sagan.api.CommentJson.CommentView;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.Comments;
import dev.sagan.timeline.Entity;
import java.util.List;
import org.springframework.stereotype.Component;

/** Gathers what is sent with a comment. */
@Component
class CommentViews {
    private final Comments comments;
    private final Accounts accounts;
    private final AgentRuns agentRuns;

    CommentViews(Comments comments, Accounts accounts, AgentRuns agentRuns) {
        this.comments = comments;
        this.accounts = accounts;
        this.agentRuns = agentRuns;
    }

    List<CommentView> on(Entity entity) {
        return comments.on(entity).stream().map(this::of).toList();
    }

    CommentView of(Comment comment) {
        return CommentView.of(
                comment,
                comment.authorUserId() == null ? null : accounts.get(comment.authorUserId()),
                comment.agentRunId() == null ? null : agentRuns.get(comment.agentRunId()));
    }
}

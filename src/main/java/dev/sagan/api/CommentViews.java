package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.agents.AgentRuns;
import dev.sagan.api.CommentJson.CommentView;
import dev.sagan.conversations.ReadersTexts;
import dev.sagan.discussion.Anchor;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.Comments;
import dev.sagan.discussion.Topics;
import dev.sagan.timeline.Entity;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Gathers what is sent with a comment. */
@Component
class CommentViews {
    private final Comments comments;
    private final AgentRuns agentRuns;
    private final Topics topics;
    private final ReadersTexts texts;

    CommentViews(Comments comments, AgentRuns agentRuns, Topics topics, ReadersTexts texts) {
        this.comments = comments;
        this.agentRuns = agentRuns;
        this.topics = topics;
        this.texts = texts;
    }

    /** For the owner. */
    List<CommentView> on(Entity entity) {
        return comments.on(entity).stream().map(this::of).toList();
    }

    /** Oldest first. Refuses if the person may not read the record. */
    List<CommentView> on(Caller reader, Entity entity) {
        Supplier<String> text = SingletonSupplier.of(() -> texts.of(reader, entity))::obtain;
        return texts.threads(reader, entity).stream()
                .flatMap(thread -> thread.comments().stream())
                .sorted(Comparator.comparing(Comment::createdAt))
                .map(comment -> of(comment, text, reader.isOwner()))
                .toList();
    }

    /** For the owner. */
    CommentView of(Comment comment) {
        return of(comment, () -> topics.of(comment.about()).wholeText(), true);
    }

    CommentView of(Caller reader, Comment comment) {
        return of(comment, () -> texts.of(reader, comment.about()), reader.isOwner());
    }

    private CommentView of(Comment comment, Supplier<String> text, boolean forOwner) {
        return CommentView.of(
                comment,
                Anchor.of(comment, text).orElse(null),
                comment.agentRunId() == null ? null : agentRuns.get(comment.agentRunId()),
                forOwner);
    }
}

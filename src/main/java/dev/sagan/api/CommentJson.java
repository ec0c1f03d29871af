package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Account;
import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunKind;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.discussion.Author;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.NewComment;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Status;
import dev.sagan.experiments.Turn;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.workflow.OwnersReview;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the routes for comments, and for the owner's review, take and send. */
public final class CommentJson {
    private CommentJson() {}

    public record CommentView(
            UUID id,
            EntityKind entityKind,
            UUID entityId,
            @Nullable UUID parentCommentId,
            @Nullable UUID authorUserId,
            Author.Kind authorKind,
            Comment.Kind kind,
            String body,
            @Nullable String anchorNodeId,
            @Nullable String anchoredQuote,
            @Nullable List<String> mentions,
            boolean autoContinueClaude,
            @Nullable UUID agentRunId,
            @Nullable Instant resolvedAt,
            @Nullable UUID resolvedBy,
            @Nullable String resolvedSummaryMd,
            Instant createdAt,
            Instant updatedAt,
            @Nullable String authorEmail,
            @Nullable String authorDisplayName,
            @Nullable AgentRunStatus agentRunStatus,
            @Nullable AgentRunKind agentRunKind,
            @Nullable String agentRunRequest) {

        static CommentView of(Comment comment, @Nullable Account author, @Nullable AgentRun run) {
            Comment.Resolution resolution = comment.resolution();
            return new CommentView(
                    comment.id(),
                    comment.about().kind(),
                    comment.about().id(),
                    comment.parentId(),
                    comment.authorUserId(),
                    comment.authorKind(),
                    comment.kind(),
                    comment.body(),
                    null,
                    comment.quote(),
                    null,
                    false,
                    comment.agentRunId(),
                    resolution == null ? null : resolution.at(),
                    resolution == null ? null : resolution.by(),
                    resolution == null ? null : resolution.summary(),
                    comment.createdAt(),
                    comment.updatedAt(),
                    author == null ? null : author.email(),
                    author == null ? null : author.displayName(),
                    run == null ? null : run.status(),
                    run == null ? null : run.kind(),
                    run == null ? null : run.request());
        }
    }

    record CommentList(List<CommentView> comments, UUID viewerUserId) {}

    public record PostedComment(CommentView comment) {}

    record CommentRequest(
            @NotNull EntityKind entityKind,
            @NotNull UUID entityId,
            @NotBlank @Size(max = Comment.LONGEST_BODY) String body,
            @Nullable UUID parentCommentId,

            @Size(min = 1, max = Comment.LONGEST_QUOTE) @Nullable
            String anchoredQuote,

            Comment.@Nullable Kind kind,
            @Nullable String askAgent,
            @Nullable String anchorNodeId) {

        NewComment toComment() {
            if (askAgent != null || anchorNodeId != null) {
                throw Unbuilt.refusal(askAgent != null ? "askAgent" : "anchorNodeId");
            }
            return new NewComment(
                    new Entity(entityKind, entityId),
                    parentCommentId,
                    requireNonNullElse(kind, Comment.Kind.DISCUSSION),
                    body,
                    anchoredQuote);
        }
    }

    record CommentChange(
            @Size(min = 1, max = Comment.LONGEST_BODY) @Nullable
            String body,

            @Nullable Boolean resolved,
            @Nullable Boolean autoContinueClaude) {}

    public record ImproveRequest(@Size(max = 50) @Nullable List<@NotNull UUID> quickFollowupCommentIds) {}

    record ImproveState(
            int unresolvedCommentCount, @Nullable UUID pendingRunId) {}

    public record Improving(UUID runId, int addressedCommentCount, int addressedQuickCount) {}

    public record QueueRequest(
            @NotEmpty @Size(max = OwnersReview.MOST_QUEUED) List<@NotNull UUID> todoFollowupCommentIds) {}

    public record Child(UUID id, int number, String title, Status status, Turn turn) {
        static Child of(Experiment child) {
            return new Child(child.id(), child.number(), child.title(), child.status(), child.turn());
        }
    }

    public record Queued(List<Child> children) {}

    /** {@code comments} are those on the experiment and on its results, thread by thread. */
    public record ReviewView(
            List<CommentView> comments,
            List<Child> followUps,
            List<String> cautions,
            @Nullable String setback) {}
}

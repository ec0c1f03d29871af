package dev.sagan.mcp;

import static dev.sagan.mcp.Tool.Effect.ADDS;
import static dev.sagan.mcp.Tool.Effect.READS;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.sagan.access.Permissions;
import dev.sagan.api.CommentJson.Child;
import dev.sagan.api.CommentJson.CommentKind;
import dev.sagan.api.CommentJson.ReviewView;
import dev.sagan.api.ReviewViews;
import dev.sagan.discussion.Author;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.Comments;
import dev.sagan.discussion.NewComment;
import dev.sagan.experiments.Experiments;
import dev.sagan.mcp.Replies.Standing;
import dev.sagan.timeline.Entity;
import dev.sagan.workflow.OwnersReview;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The tools for the owner's review. Ending it is the owner's own word, so no tool does. */
@Component
class ReviewTools implements Tool.Source {
    private static final String NUMBER = "The experiment's number: 12 for #12.";

    private final Experiments experiments;
    private final PlanningTools planning;
    private final Standings standings;
    private final ReviewViews views;
    private final Comments comments;
    private final Permissions permissions;
    private final OwnersReview review;

    ReviewTools(
            Experiments experiments,
            PlanningTools planning,
            Standings standings,
            ReviewViews views,
            Comments comments,
            Permissions permissions,
            OwnersReview review) {
        this.experiments = experiments;
        this.planning = planning;
        this.standings = standings;
        this.views = views;
        this.comments = comments;
        this.permissions = permissions;
        this.review = review;
    }

    record Reading(@JsonPropertyDescription(NUMBER) int number) {}

    record Posting(
            @JsonPropertyDescription(NUMBER) int number,

            @JsonPropertyDescription("Markdown. A follow-up's first line is its title.")
            @NotBlank
            @Size(max = Comment.LONGEST_BODY)
            String body,

            @JsonPropertyDescription("True proposes a follow-up experiment.") @Nullable
            Boolean followUp) {}

    record Picking(
            @JsonPropertyDescription(NUMBER) int number,

            @JsonPropertyDescription("Ids of proposed follow-ups, from read_review.") @Nullable
            List<UUID> followUps) {}

    record Remark(
            UUID id,
            @Nullable UUID replyTo,
            CommentKind kind,
            Author.Kind by,
            @Nullable String name,
            @Nullable String quote,
            String body,
            boolean resolved) {}

    record Held(
            List<Remark> comments,
            List<Child> followUps,
            List<String> cautions,
            @Nullable String setback) {}

    record Posted(UUID id) {}

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                new Tool<>("read_review", READS, Reading.class, this::read, """
        Read an experiment's comments, its proposed follow-ups (kind todo), those that were queued, and the objections to \
        its result that were never answered."""),
                new Tool<>("comment", ADDS, Posting.class, this::post, """
        Comment in the owner's name, or propose a follow-up. The planner and improve read open comments. \
        @claude and @codex ask nobody here."""),
                new Tool<>("improve", ADDS, Picking.class, this::improve, """
        While an experiment is reviewing: send its open comments to the analyzer, for a new version of the result. Any \
        followUps go with them, and must need no new job."""),
                new Tool<>("queue_followups", ADDS, Picking.class, this::queue, """
        While an experiment is reviewing: make child experiments of proposed follow-ups. Each is planned by an agent and \
        needs approval. The parent waits for them, and is then interpreted again."""));
    }

    private Held read(Call call, Reading reading) {
        ReviewView view = views.of(experiments.byNumber(reading.number()));
        return new Held(
                view.comments().stream()
                        .map(comment -> new Remark(
                                comment.id(),
                                comment.parentCommentId(),
                                comment.kind(),
                                comment.authorKind(),
                                comment.authorDisplayName(),
                                comment.anchoredQuote(),
                                comment.body(),
                                comment.resolvedAt() != null))
                        .toList(),
                view.followUps(),
                view.cautions(),
                view.setback());
    }

    private Posted post(Call call, Posting posting) {
        Entity about = Entity.experiment(planning.steerable(posting.number()).id());
        Comment.Kind kind = Boolean.TRUE.equals(posting.followUp()) ? Comment.Kind.TODO : Comment.Kind.DISCUSSION;
        if (kind == Comment.Kind.DISCUSSION) {
            permissions.requireNoMentorOf(about);
        }
        return new Posted(
                comments.post(new NewComment(about, null, kind, posting.body(), null), Author.person(call.actor()))
                        .id());
    }

    private Standing improve(Call call, Picking picking) {
        UUID id = experiments.byNumber(picking.number()).id();
        review.improve(id, requireNonNullElse(picking.followUps(), List.of()), call.actor());
        return standings.of(call, experiments.get(id));
    }

    private Standing queue(Call call, Picking picking) {
        UUID id = planning.steerable(picking.number()).id();
        review.queueFollowUps(id, requireNonNullElse(picking.followUps(), List.of()), call.actor());
        return standings.of(call, experiments.get(id));
    }
}

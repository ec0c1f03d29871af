package dev.sagan.api;

import dev.sagan.access.Caller;
import dev.sagan.api.CommentJson.CommentChange;
import dev.sagan.api.CommentJson.CommentList;
import dev.sagan.api.CommentJson.CommentRequest;
import dev.sagan.api.CommentJson.PostedComment;
import dev.sagan.discussion.Author;
import dev.sagan.discussion.Comments;
import dev.sagan.discussion.NewComment;
import dev.sagan.experiments.Experiments;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/comments")
@Tag(name = "Comments")
class CommentsController {
    private final Transactions transactions;
    private final Comments comments;
    private final CommentViews views;
    private final Experiments experiments;

    CommentsController(Transactions transactions, Comments comments, CommentViews views, Experiments experiments) {
        this.transactions = transactions;
        this.comments = comments;
        this.views = views;
        this.experiments = experiments;
    }

    @GetMapping
    @Operation(summary = "A record's comments and their replies, oldest first")
    CommentList listComments(
            @AuthenticationPrincipal Caller caller, @RequestParam String entityKind, @RequestParam UUID entityId) {
        EntityKind kind = Coded.find(EntityKind.class, entityKind)
                .orElseThrow(() -> Refusal.invalid(
                        "invalid_kind", "\"" + entityKind + "\" is not a kind of record that takes comments."));
        return new CommentList(views.on(new Entity(kind, entityId)), caller.userId());
    }

    @PostMapping
    @Operation(summary = "Comment on a record, reply, or propose a follow-up as a todo")
    PostedComment postComment(@AuthenticationPrincipal Caller caller, @Valid @RequestBody CommentRequest request) {
        NewComment comment = request.toComment();
        requireMaySteer(caller, comment.about());
        return new PostedComment(views.of(comments.post(comment, Author.person(Callers.actor(caller)))));
    }

    @PatchMapping("/{id}")
    @Operation(summary = "Edit a comment, or resolve or reopen its thread")
    Ok changeComment(
            @AuthenticationPrincipal Caller caller, @PathVariable UUID id, @Valid @RequestBody CommentChange change) {
        if (Boolean.TRUE.equals(change.autoContinueClaude())) {
            throw Unbuilt.refusal("autoContinueClaude");
        }
        requireMaySteer(caller, comments.get(id).about());
        transactions.run(() -> {
            if (change.body() != null) {
                comments.edit(id, change.body());
            }
            if (Boolean.TRUE.equals(change.resolved())) {
                comments.resolve(id, Callers.actor(caller), null);
            } else if (Boolean.FALSE.equals(change.resolved())) {
                comments.reopen(id);
            }
        });
        return Ok.DONE;
    }

    /** The planner reads open comments. */
    private void requireMaySteer(Caller caller, Entity about) {
        comments.experimentOf(about)
                .map(experiments::get)
                .ifPresent(experiment -> Callers.requireMaySteer(caller, experiment.details()));
    }
}

package dev.sagan.api;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.access.Caller;
import dev.sagan.api.CommentJson.Child;
import dev.sagan.api.CommentJson.ImproveRequest;
import dev.sagan.api.CommentJson.ImproveState;
import dev.sagan.api.CommentJson.Improving;
import dev.sagan.api.CommentJson.QueueRequest;
import dev.sagan.api.CommentJson.Queued;
import dev.sagan.api.CommentJson.ReviewView;
import dev.sagan.api.ExperimentJson.Moved;
import dev.sagan.experiments.Experiments;
import dev.sagan.workflow.OwnersReview;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.List;
import java.util.UUID;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/experiments/{id}")
@Tag(name = "The owner's review")
class OwnersReviewController {
    private final Experiments experiments;
    private final OwnersReview review;
    private final ExperimentViews views;
    private final ReviewViews reviewViews;

    OwnersReviewController(
            Experiments experiments, OwnersReview review, ExperimentViews views, ReviewViews reviewViews) {
        this.experiments = experiments;
        this.review = review;
        this.views = views;
        this.reviewViews = reviewViews;
    }

    @GetMapping("/owner-review")
    @Operation(summary = "Its comments and follow-ups, and what the reviewers of its result left unsettled")
    ReviewView getOwnersReview(@PathVariable UUID id) {
        return reviewViews.of(experiments.get(id));
    }

    @GetMapping("/improve")
    @Operation(summary = "How many comments Improve would send, and the run of one that is under way")
    ImproveState getImprove(@PathVariable UUID id) {
        return new ImproveState(
                review.openComments(id).size(),
                review.improvingRun(experiments.get(id)).orElse(null));
    }

    @PostMapping("/improve")
    @Operation(summary = "Send the open comments, and any quick follow-ups, to the analyzer")
    Improving improve(
            @AuthenticationPrincipal Caller caller, @PathVariable UUID id, @Valid @RequestBody ImproveRequest request) {
        OwnersReview.Improvement begun = review.improve(
                id, requireNonNullElse(request.quickFollowupCommentIds(), List.of()), Callers.actor(caller));
        return new Improving(begun.runId(), begun.comments(), begun.quickFollowUps());
    }

    @PostMapping("/queue-followups")
    @Operation(summary = "Make child experiments of proposed follow-ups, and wait for them")
    Queued queueFollowUps(
            @AuthenticationPrincipal Caller caller, @PathVariable UUID id, @Valid @RequestBody QueueRequest request) {
        Callers.requireMaySteer(caller, experiments.get(id).details());
        return new Queued(review.queueFollowUps(id, request.todoFollowupCommentIds(), Callers.actor(caller)).stream()
                .map(Child::of)
                .toList());
    }

    @PostMapping("/stop-waiting")
    @Operation(summary = "Go on without the follow-ups that have not ended")
    Moved stopWaiting(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        review.stopWaiting(id, Callers.actor(caller));
        return views.moved(experiments.get(id));
    }

    @PostMapping("/done-reviewing")
    @Operation(summary = "End the review, and have the clean result drafted")
    Moved doneReviewing(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        review.finish(id, Callers.actor(caller));
        return views.moved(experiments.get(id));
    }

    @PostMapping("/reopen-review")
    @Operation(summary = "Take a result that waits to be accepted back to review")
    Moved reopenReview(@AuthenticationPrincipal Caller caller, @PathVariable UUID id) {
        review.reopen(id, Callers.actor(caller));
        return views.moved(experiments.get(id));
    }
}

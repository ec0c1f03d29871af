package dev.sagan.api;

import dev.sagan.api.CommentJson.Child;
import dev.sagan.api.CommentJson.ReviewView;
import dev.sagan.discussion.Comments;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.FollowUp;
import dev.sagan.experiments.FollowUps;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.ResultStatus;
import dev.sagan.results.Rewrite;
import dev.sagan.results.Rewrites;
import dev.sagan.workflow.ResultCautions;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Gathers what the owner's review of an experiment holds. */
@Component
public class ReviewViews {
    private final Comments comments;
    private final CommentViews commentViews;
    private final FollowUps followUps;
    private final CleanResults results;
    private final ResultCautions cautions;
    private final Rewrites rewrites;

    ReviewViews(
            Comments comments,
            CommentViews commentViews,
            FollowUps followUps,
            CleanResults results,
            ResultCautions cautions,
            Rewrites rewrites) {
        this.comments = comments;
        this.commentViews = commentViews;
        this.followUps = followUps;
        this.results = results;
        this.cautions = cautions;
        this.rewrites = rewrites;
    }

    public ReviewView of(Experiment experiment) {
        Optional<CleanResult> result = results.ofExperiment(experiment.id()).stream()
                .findFirst()
                .filter(newest -> newest.status() != ResultStatus.ARCHIVED);
        return new ReviewView(
                comments.threadsOfExperiment(experiment.id()).stream()
                        .flatMap(thread -> thread.comments().stream())
                        .map(commentViews::of)
                        .toList(),
                followUps.ofParent(experiment.id()).stream()
                        .map(FollowUp::child)
                        .map(Child::of)
                        .toList(),
                result.map(cautions::of).orElse(List.of()),
                result.map(CleanResult::id)
                        .flatMap(rewrites::latest)
                        .map(Rewrite::setback)
                        .orElse(null));
    }
}

package dev.sagan.workflow;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.WriteUp;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Json;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.Draft;
import dev.sagan.results.FactualDraft;
import dev.sagan.results.ResultStatus;
import dev.sagan.reviews.Outcome;
import dev.sagan.reviews.Review;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.Marker;
import dev.sagan.timeline.NewEvent;
import java.util.List;
import org.springframework.stereotype.Component;

/** From verdicts to a write-up that waits for the owner. */
@Component
class ResultStage {
    private final Mover mover;
    private final AgentCalls agents;
    private final CleanResults results;
    private final Experiments experiments;
    private final ReviewCalls reviews;
    private final WriteUpCalls calls;
    private final Rewriter rewriter;
    private final FollowUpStage followUps;

    ResultStage(
            Mover mover,
            AgentCalls agents,
            CleanResults results,
            Experiments experiments,
            ReviewCalls reviews,
            WriteUpCalls calls,
            Rewriter rewriter,
            FollowUpStage followUps) {
        this.mover = mover;
        this.agents = agents;
        this.results = results;
        this.experiments = experiments;
        this.reviews = reviews;
        this.calls = calls;
        this.rewriter = rewriter;
        this.followUps = followUps;
    }

    /** One loop for the first write-up and for every later version: write, check the numbers, review. */
    void writeUp(Experiment experiment) {
        Writing writing = calls.read(experiment);
        if (writing.report().seal().plan().route() == Route.LIGHT) {
            mover.step(
                    experiment,
                    locked -> mover.move(
                            store(locked, FactualDraft.of(writing.report()), Actor.SYSTEM),
                            Move.to(Status.AWAITING_PROMOTION, "The result is ready to read.")));
            return;
        }
        if (writing.result() != null && writing.rewrite() == null) {
            mover.step(experiment, locked -> followUps.propose(locked, writing));
            return;
        }
        if (reviews.isOpen(experiment)) {
            reviews.decided(experiment)
                    .ifPresent(review ->
                            reviews.conclude(experiment, review, locked -> afterReview(locked, writing, review)));
            return;
        }
        AgentRun run = agents.current(experiment).orElse(null);
        if (run == null) {
            mover.step(experiment, locked -> calls.write(locked, writing));
        } else if (run.status() == AgentRunStatus.COMPLETED) {
            mover.step(experiment, locked -> take(locked, writing, run));
        } else if (!run.status().isWorking()) {
            mover.step(
                    experiment,
                    locked -> fallBack(locked, writing, requireNonNullElse(run.lastError(), "Its run was cancelled.")));
        }
    }

    private void take(Experiment locked, Writing writing, AgentRun run) {
        WriteUp writeUp = agents.answer(run, WriteUp.class);
        String faults = String.join("\n", writing.bound().faults(writeUp));
        if (faults.isEmpty() && reviews.areWanted(locked)) {
            calls.review(locked, writing, run, writeUp);
        } else if (faults.isEmpty()) {
            accept(locked, writing, run, writeUp);
        } else if (Mover.isLastTry(locked)) {
            fallBack(locked, writing, faults);
        } else {
            String feedback = Mover.adding(locked, about(writeUp, faults));
            mover.move(
                    locked,
                    Move.sendBack(
                            writing.status(),
                            "The write-up has numbers with nothing behind them, and goes back.",
                            feedback));
        }
    }

    /** Whatever the reviewers could not settle goes to the owner, with the result. */
    private void afterReview(Experiment locked, Writing writing, Review review) {
        AgentRun writer = reviews.author(review);
        WriteUp writeUp = agents.answer(writer, WriteUp.class);
        List<String> faults = writing.bound().faults(writeUp);
        if (review.decide().orElseThrow() == Outcome.SENT_BACK) {
            mover.move(
                    locked,
                    Move.to(
                                    writing.status(),
                                    "The objections go back to the "
                                            + writer.role().words() + ".")
                            .telling(about(writeUp, ReviewCalls.feedback(review))));
        } else if (faults.isEmpty()) {
            accept(locked, writing, writer, writeUp);
        } else {
            // A follow-up that it cites was reopened during the review.
            fallBack(locked, writing, String.join("\n", faults));
        }
    }

    private static String about(WriteUp writeUp, String feedback) {
        return feedback + "\n\nYour write-up was:\n" + Json.MAPPER.writeValueAsString(writeUp);
    }

    private void accept(Experiment locked, Writing writing, AgentRun writer, WriteUp writeUp) {
        if (writing.rewrite() == null) {
            followUps.afterFirstDraft(
                    store(locked, writing.bound().draft(writeUp, writer.id()), Actor.AGENT),
                    reviews.areFinishingTouchesWanted(locked));
        } else {
            rewriter.finish(locked, writing, writer, writeUp);
        }
    }

    /** The verdicts are in, so a failed write-up is no reason to keep them from the owner. */
    private void fallBack(Experiment locked, Writing writing, String why) {
        reviews.close(locked);
        if (writing.rewrite() != null) {
            rewriter.giveUp(locked, writing, why);
            return;
        }
        mover.mark(
                locked,
                Marker.FAILURE,
                Actor.SYSTEM,
                "The analyzer gave no usable write-up, so the result is drafted from the data alone. " + why);
        followUps.handOver(store(locked, FactualDraft.of(writing.report()), Actor.SYSTEM));
    }

    private Experiment store(Experiment locked, Draft draft, Actor author) {
        results.archiveUnjudged(locked.id(), Actor.SYSTEM);
        CleanResult result = results.create(draft, ResultStatus.REVIEWING, author);
        mover.record(
                locked,
                NewEvent.of(EventType.NOTE, author, result.text().title())
                        .with(Marker.CLEAN_RESULT
                                .metadata()
                                .put("clean_result_id", result.id().toString())));
        return experiments.setHasCleanResult(locked.id(), true);
    }
}

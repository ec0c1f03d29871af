package dev.sagan.workflow;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.WriteUp;
import dev.sagan.evidence.Finding;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Route;
import dev.sagan.experiments.Runs;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Json;
import dev.sagan.platform.Texts;
import dev.sagan.results.BoundWriteUp;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.Draft;
import dev.sagan.results.FactualDraft;
import dev.sagan.results.FindingText;
import dev.sagan.results.ResultStatus;
import dev.sagan.results.RunReport;
import dev.sagan.results.RunReports;
import dev.sagan.results.Verdicts;
import dev.sagan.reviews.Outcome;
import dev.sagan.reviews.Review;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.Marker;
import dev.sagan.timeline.NewEvent;
import java.io.IOException;
import java.util.List;
import org.springframework.stereotype.Component;

/** From stored outputs to verdicts, and from verdicts to a write-up that waits for the owner. */
@Component
class ResultStage {
    private final Mover mover;
    private final AgentCalls agents;
    private final RunReports reports;
    private final Verdicts verdicts;
    private final CleanResults results;
    private final Experiments experiments;
    private final Runs runs;
    private final ReviewCalls reviews;

    ResultStage(
            Mover mover,
            AgentCalls agents,
            RunReports reports,
            Verdicts verdicts,
            CleanResults results,
            Experiments experiments,
            Runs runs,
            ReviewCalls reviews) {
        this.mover = mover;
        this.agents = agents;
        this.reports = reports;
        this.verdicts = verdicts;
        this.results = results;
        this.experiments = experiments;
        this.runs = runs;
        this.reviews = reviews;
    }

    void verify(Experiment experiment) throws IOException {
        RunReport report = reports.current(experiment.id()).orElseThrow();
        List<Finding> findings = verdicts.compute(report);
        mover.step(experiment, locked -> {
            verdicts.store(report.run().id(), findings);
            runs.complete(report.run().id());
            mover.mark(
                    locked,
                    Marker.UPLOAD_VERIFICATION,
                    Actor.SYSTEM,
                    Texts.count(report.outputs().size(), "output") + " stored and verified.");
            String tally = findings.isEmpty()
                    ? "The plan sealed no prediction."
                    : "Verdicts: " + FindingText.tally(findings) + ".";
            mover.move(locked, Move.to(Status.INTERPRETING, tally));
        });
    }

    void writeUp(Experiment experiment) {
        RunReport report = reports.current(experiment.id()).orElseThrow();
        if (report.seal().plan().route() == Route.LIGHT) {
            mover.step(experiment, locked -> present(locked, FactualDraft.of(report), Actor.SYSTEM));
            return;
        }
        if (reviews.isOpen(experiment)) {
            reviews.decided(experiment)
                    .ifPresent(review ->
                            reviews.conclude(experiment, review, locked -> afterReview(locked, report, review)));
            return;
        }
        AgentRun run = agents.current(experiment).orElse(null);
        if (run == null) {
            mover.step(experiment, locked -> agents.analyze(locked, report));
        } else if (run.status() == AgentRunStatus.COMPLETED) {
            mover.step(experiment, locked -> take(locked, report, run));
        } else if (!run.status().isWorking()) {
            mover.step(
                    experiment,
                    locked -> fallBack(locked, report, requireNonNullElse(run.lastError(), "Its run was cancelled.")));
        }
    }

    private void take(Experiment locked, RunReport report, AgentRun run) {
        WriteUp writeUp = agents.answer(run, WriteUp.class);
        BoundWriteUp bound = new BoundWriteUp(report);
        String faults = String.join("\n", bound.faults(writeUp));
        if (faults.isEmpty() && reviews.areWanted(locked)) {
            reviews.ofWriteUp(
                    locked, report, run, bound.draft(writeUp, run.id()).text());
        } else if (faults.isEmpty()) {
            present(locked, bound.draft(writeUp, run.id()), Actor.AGENT);
        } else if (Mover.isLastTry(locked)) {
            fallBack(locked, report, faults);
        } else {
            String feedback = Mover.adding(locked, about(writeUp, faults));
            mover.move(
                    locked,
                    Move.sendBack(
                            Status.INTERPRETING,
                            "The write-up has numbers with nothing behind them, and goes back.",
                            feedback));
        }
    }

    /** Whatever the reviewers could not settle goes to the owner, with the result. */
    private void afterReview(Experiment locked, RunReport report, Review review) {
        AgentRun analyzer = reviews.author(review);
        WriteUp writeUp = agents.answer(analyzer, WriteUp.class);
        if (review.decide().orElseThrow() == Outcome.SENT_BACK) {
            mover.move(
                    locked,
                    Move.to(Status.INTERPRETING, "The objections go back to the analyzer.")
                            .telling(about(writeUp, ReviewCalls.feedback(review))));
        } else {
            present(locked, new BoundWriteUp(report).draft(writeUp, analyzer.id()), Actor.AGENT);
        }
    }

    private static String about(WriteUp writeUp, String feedback) {
        return feedback + "\n\nYour write-up was:\n" + Json.MAPPER.writeValueAsString(writeUp);
    }

    /** The verdicts are in, so a failed write-up is no reason to keep them from the owner. */
    private void fallBack(Experiment locked, RunReport report, String why) {
        reviews.close(locked);
        mover.mark(
                locked,
                Marker.FAILURE,
                Actor.SYSTEM,
                "The analyzer gave no usable write-up, so the result is drafted from the data alone. " + why);
        present(locked, FactualDraft.of(report), Actor.SYSTEM);
    }

    private void present(Experiment locked, Draft draft, Actor author) {
        results.archiveUnjudged(locked.id(), Actor.SYSTEM);
        CleanResult result = results.create(draft, ResultStatus.REVIEWING, author);
        mover.record(
                locked,
                NewEvent.of(EventType.NOTE, author, result.text().title())
                        .with(Marker.CLEAN_RESULT
                                .metadata()
                                .put("clean_result_id", result.id().toString())));
        mover.move(
                experiments.setHasCleanResult(locked.id(), true),
                Move.to(Status.AWAITING_PROMOTION, "The result is ready to read."));
    }
}

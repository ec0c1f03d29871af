package dev.sagan.board;

import dev.sagan.experiments.Column;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.database.Transactions;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.workflow.Controls;
import dev.sagan.workflow.OwnerMove;
import dev.sagan.workflow.OwnersReview;
import dev.sagan.workflow.Proposals;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Which of the owner's moves takes an experiment to a column. */
@Component
class ExperimentSteps {
    private final Transactions transactions;
    private final Experiments experiments;
    private final CleanResults results;
    private final Proposals proposals;
    private final Controls controls;
    private final OwnersReview review;

    ExperimentSteps(
            Transactions transactions,
            Experiments experiments,
            CleanResults results,
            Proposals proposals,
            Controls controls,
            OwnersReview review) {
        this.transactions = transactions;
        this.experiments = experiments;
        this.results = results;
        this.proposals = proposals;
        this.controls = controls;
        this.review = review;
    }

    @Nullable
    Step to(ExperimentCard card, Column column) {
        Experiment experiment = card.experiment();
        if (column == experiment.status().column()) {
            return Step.Work.of("Take it up", actor -> postpone(experiment, false));
        }
        if (column == Column.RUNNING && OwnerMove.APPROVE.isOpenTo(experiment)) {
            return new Step.Decision("Review the plan", () -> experiment.href() + "#decision");
        }
        if (experiment.isDriven()) {
            return driven(experiment, column);
        }
        boolean forIdeas = column == Column.LATER || column == Column.PLANNING || column == Column.ARCHIVED;
        return card.kind() == CardKind.IDEA && !forIdeas ? null : record(experiment, column);
    }

    private @Nullable Step driven(Experiment experiment, Column column) {
        UUID id = experiment.id();
        Status resumeAt = experiment.progress().resumeStatus();
        if (resumeAt != null && resumeAt.column() == column) {
            return OwnerMove.RETRY.isOpenTo(experiment)
                    ? Step.Work.of("Retry", actor -> controls.retry(id, actor))
                    : Step.Work.of(
                            "Resume", actor -> transactions.run(() -> postpone(controls.resume(id, actor), false)));
        }
        if (column == Column.RUNNING && experiment.status() == Status.GATE_PENDING) {
            return new Step.Decision("Go ahead or skip", experiment::href);
        }
        return OwnerMove.openTo(experiment).stream()
                .map(move -> by(move, experiment, column))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Null unless the move leads to the column. */
    private @Nullable Step by(OwnerMove move, Experiment experiment, Column column) {
        UUID id = experiment.id();
        Supplier<String> result = () -> results.ofExperiment(id).stream()
                .findFirst()
                .map(CleanResult::href)
                .orElse(experiment.href());
        return switch (move) {
            case DISPATCH_PLANNER -> column == Column.PLANNING ? planner(experiment) : null;
            case DEFER ->
                column == Column.LATER ? Step.Work.of("Defer", actor -> controls.pause(id, actor, null)) : null;
            case PAUSE -> column == Column.LATER ? pause(experiment) : null;
            case IMPROVE -> column == Column.INTERPRETING ? new Step.Decision("Say what to improve", result) : null;
            case QUEUE_FOLLOWUPS ->
                column == Column.FOLLOWUPS_RUNNING ? new Step.Decision("Choose follow-ups", result) : null;
            case STOP_WAITING ->
                column == Column.REVIEW ? Step.Work.of("Stop waiting", actor -> review.stopWaiting(id, actor)) : null;
            case REOPEN_REVIEW ->
                column == Column.REVIEW ? Step.Work.of("Reopen the review", actor -> review.reopen(id, actor)) : null;
            case DONE_REVIEWING ->
                column == Column.CLEAN_RESULTS
                        ? Step.Work.of("Finish reviewing", actor -> review.finish(id, actor))
                        : null;
            case PROMOTE -> column == Column.DONE ? new Step.Decision("Read and accept", result) : null;
            case CANCEL ->
                column == Column.ARCHIVED
                        ? Step.Work.of("Cancel it", actor -> controls.cancel(id, actor, null))
                                .warning(
                                        "Its agents and jobs stop. What they wrote is kept, but going on would need a new approval.")
                        : null;
            case ARCHIVE ->
                column == Column.ARCHIVED
                        ? Step.Work.of("Archive", actor -> controls.setStatus(id, Status.ARCHIVED, actor, null))
                                .warning("It stays readable, but cannot be moved again.")
                        : null;
            case APPROVE, REJECT, RETRY, RESUME, REVISE -> null;
        };
    }

    private Step pause(Experiment experiment) {
        Step.Work pause = Step.Work.of("Pause", actor -> controls.pause(experiment.id(), actor, null));
        return experiment.status().hasJobsUnderWay() || experiment.isBeingWorkedOn()
                ? pause.warning("Its agents and jobs stop. Whatever has not finished runs again when you resume it.")
                : pause;
    }

    /** With no project the planner has no repository, and with a plan it needs to be told what to change. */
    private Step planner(Experiment experiment) {
        Step.Work send = Step.Work.ofAgent("Send the planner", actor -> {
            UUID runId = proposals.dispatchPlanner(experiment.id(), null, actor);
            postpone(experiment, false);
            return runId;
        });
        if (experiment.details().projectId() != null && !experiment.isDriven()) {
            return send;
        }
        return new Step.Decision(
                experiment.isDriven() ? "Ask for changes" : "Choose a project and start",
                () -> experiment.href() + "/" + OwnerMove.DISPATCH_PLANNER.code(),
                send);
    }

    /** For what Sagan does not drive, a move only sets the status, unless it hands the experiment to the planner. */
    private Step record(Experiment experiment, Column column) {
        if (column == Column.PLANNING && OwnerMove.DISPATCH_PLANNER.isOpenTo(experiment)) {
            return planner(experiment);
        }
        if (column == Column.DONE && OwnerMove.PROMOTE.isOpenTo(experiment) && experiment.hasCleanResult()) {
            return new Step.Decision("Say whether it was useful", experiment::href);
        }
        Status status = switch (column) {
            case LATER, IDEA -> Status.PROPOSED;
            case PLANNING -> Status.PLANNING;
            case APPROVAL -> Status.PLAN_PENDING;
            case RUNNING -> Status.RUNNING;
            case BLOCKED -> Status.BLOCKED;
            case INTERPRETING -> Status.INTERPRETING;
            case FOLLOWUPS_RUNNING -> Status.FOLLOWUPS_RUNNING;
            case REVIEW -> Status.REVIEWING;
            case CLEAN_RESULTS -> Status.AWAITING_PROMOTION;
            case DONE -> Status.COMPLETED;
            case ARCHIVED -> Status.ARCHIVED;
        };
        String label =
                column == Column.LATER ? "Put it off" : column == Column.ARCHIVED ? "Archive" : "Only set its status";
        return Step.Work.of(
                label,
                actor -> transactions.run(() -> {
                    if (experiments.lock(experiment.id()).isDriven()) {
                        throw Refusal.conflict(
                                "wrong_status",
                                "#" + experiment.number() + " has just been started. Look at it before you move it.");
                    }
                    controls.setStatus(experiment.id(), status, actor, null);
                    postpone(experiment, column == Column.LATER);
                }));
    }

    private void postpone(Experiment experiment, boolean later) {
        Details.Priority priority = Priorities.after(experiment.details().priority(), later);
        if (priority != experiment.details().priority()) {
            experiments.edit(experiment.id(), details -> details.withPriority(priority));
        }
    }
}

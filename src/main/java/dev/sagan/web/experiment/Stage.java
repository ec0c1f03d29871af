package dev.sagan.web.experiment;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Route;
import dev.sagan.platform.Coded;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The steps of the stepper. */
public enum Stage implements Coded {
    IDEA,
    PLAN,
    APPROVAL,
    IMPLEMENT,
    RUN,
    VERIFY,
    RESULT,
    DONE;

    /** Nobody implements on the light path, and a change or a survey runs no jobs. */
    public static List<Stage> stepsOf(Experiment experiment) {
        return Arrays.stream(values())
                .filter(stage -> experiment.details().kind() == Details.Kind.EXPERIMENT
                        || experiment.progress().route() == Route.LIGHT
                        || (stage != RUN && stage != VERIFY))
                .filter(stage -> stage != DONE
                        && (stage != IMPLEMENT || experiment.progress().route() != Route.LIGHT))
                .toList();
    }

    /** Where it is, or where it will go on from. Empty if it ended, or stopped, at no known step. */
    public static Optional<Stage> of(Experiment experiment) {
        return Optional.ofNullable(
                switch (requireNonNullElse(experiment.progress().resumeStatus(), experiment.status())) {
                    case PROPOSED -> IDEA;
                    case CLARIFYING, AWAITING_CLARIFICATIONS, PLANNING -> PLAN;
                    case GATE_PENDING -> experiment.isDriven() ? RUN : APPROVAL;
                    case PLAN_PENDING, AWAITING_APPROVAL -> APPROVAL;
                    case APPROVED -> experiment.progress().route() == Route.LIGHT ? RUN : IMPLEMENT;
                    case IMPLEMENTING, CODE_REVIEWING, TESTING -> IMPLEMENT;
                    case QUEUED, RUNNING -> RUN;
                    case UPLOADING, VERIFYING -> VERIFY;
                    case INTERPRETING, FOLLOWUPS_RUNNING, REVIEWING, CLEAN_RESULT_DRAFTING, AWAITING_PROMOTION ->
                        RESULT;
                    case SHARED, COMPLETED, DONE_EXPERIMENT, DONE_IMPL -> DONE;
                    case BLOCKED, ON_HOLD, FAILED, CANCELLED, ARCHIVED -> null;
                });
    }

    public boolean isBefore(Stage other) {
        return compareTo(other) < 0;
    }
}

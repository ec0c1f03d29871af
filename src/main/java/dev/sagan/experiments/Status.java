package dev.sagan.experiments;

import dev.sagan.platform.Coded;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Where an experiment stands. The names, turns and columns are the API's contract. */
public enum Status implements Coded {
    PROPOSED(Turn.CLARIFY_SCOPE, Column.IDEA),
    CLARIFYING(Turn.CLARIFY_HYPOTHESIS, Column.PLANNING),
    AWAITING_CLARIFICATIONS(Turn.ANSWER, Column.PLANNING),
    PLANNING(Turn.DRAFT_PLAN, Column.PLANNING),
    GATE_PENDING(Turn.RESOLVE_GATE, Column.APPROVAL),
    PLAN_PENDING(Turn.APPROVE, Column.APPROVAL),
    AWAITING_APPROVAL(Turn.APPROVE, Column.APPROVAL),
    APPROVED(Turn.RUN, Column.RUNNING),
    IMPLEMENTING(Turn.RUN, Column.RUNNING),
    CODE_REVIEWING(Turn.RUN, Column.RUNNING),
    TESTING(Turn.RUN, Column.RUNNING),
    QUEUED(Turn.RUN, Column.RUNNING),
    RUNNING(Turn.RUN, Column.RUNNING),
    UPLOADING(Turn.RUN, Column.RUNNING),
    VERIFYING(Turn.RUN, Column.RUNNING),
    INTERPRETING(Turn.RUN, Column.INTERPRETING),
    FOLLOWUPS_RUNNING(Turn.RUN, Column.FOLLOWUPS_RUNNING),
    REVIEWING(Turn.REVIEW, Column.REVIEW),
    CLEAN_RESULT_DRAFTING(Turn.RUN, Column.CLEAN_RESULTS),
    AWAITING_PROMOTION(Turn.PROMOTE, Column.CLEAN_RESULTS),
    BLOCKED(Turn.UNBLOCK, Column.BLOCKED),
    ON_HOLD(Turn.RESUME, Column.LATER),
    FAILED(Turn.NONE, Column.BLOCKED),
    SHARED(Turn.NONE, Column.DONE),
    COMPLETED(Turn.NONE, Column.DONE),
    DONE_EXPERIMENT(Turn.NONE, Column.DONE),
    DONE_IMPL(Turn.NONE, Column.DONE),
    CANCELLED(Turn.NONE, Column.ARCHIVED),
    ARCHIVED(Turn.NONE, Column.ARCHIVED);

    private final Turn turn;
    private final Column column;

    Status(Turn turn, Column column) {
        this.turn = turn;
        this.column = column;
    }

    public Turn turn() {
        return turn;
    }

    public Column column() {
        return column;
    }

    /** Whether its jobs run, or wait for a place or a gate. */
    public boolean hasJobsUnderWay() {
        return this == QUEUED || this == RUNNING || this == GATE_PENDING;
    }

    /** "plan pending". */
    public String words() {
        return code().replace('_', ' ');
    }

    public static Set<Status> where(Predicate<Status> test) {
        return Arrays.stream(values()).filter(test).collect(Collectors.toUnmodifiableSet());
    }
}

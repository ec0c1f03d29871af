package dev.sagan.agents;

import dev.sagan.platform.Json;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Decides whether a run that stopped short goes on, and what its agent is then told. */
@Component
class RunRecovery {
    private static final Duration FIRST_BACK_OFF = Duration.ofSeconds(5);
    private static final Duration LONGEST_BACK_OFF = Duration.ofMinutes(30);

    private final RunStore store;

    RunRecovery(RunStore store) {
        this.store = store;
    }

    /** For a run whose program is over. Returns whether it is back in the queue; if not, it has answered or is doomed. */
    boolean requeue(UUID runId, RunFolder folder) throws IOException {
        AgentRunsRecord row = store.load(runId);
        RunFailure failure = RunWatcher.canSucceed(AgentRun.of(row))
                ? RunDiagnosis.of(row, folder).orElse(null)
                : null;
        if (failure == null) {
            return false;
        }
        int before = count(row, failure.kind());
        if (before >= failure.kind().mostResumes()) {
            store.noteFailure(runId, failure.after(before));
            return false;
        }
        if (!row.getCloneUsed()) {
            // Its setup may be half done, and is made anew.
            folder.delete(false);
        }
        store.update(runId, locked -> {
            if (RunWatcher.canSucceed(AgentRun.of(locked))) {
                requeue(locked, failure, before);
            }
        });
        return true;
    }

    /** One transaction, so that a restart finds either the start that ended or the one to come. */
    private void requeue(AgentRunsRecord locked, RunFailure failure, int before) {
        FailureKind kind = failure.kind();
        // A program that fails once it has been resumed may have been unable to read its session.
        if (kind == FailureKind.CONTEXT_OVERFLOW
                || (kind == FailureKind.PROGRAM_ERROR && locked.getResumes() > 0)
                || AgentRun.of(locked).tokens().total() == 0) {
            locked.setSessionId(null);
        }
        locked.setResumes(locked.getResumes() + 1)
                .setResumedAfter(store.column(failure))
                .setPastSetbacks(Stream.concat(Stream.of(locked.getPastSetbacks()), Stream.of(kind.code()))
                        .toArray(String[]::new))
                .setNotBefore(kind == FailureKind.OVERLOADED ? Instant.now().plus(backOff(before)) : null)
                .setSetback(null)
                .setApiTrouble(null)
                .setOpenToolCalls(new String[0])
                .setTurnEnded(false)
                .setAnswer(null)
                .setOutputOffset(0L);
        store.changeStatus(
                locked,
                AgentRunStatus.QUEUED,
                failure.cause() + " The run will be resumed."
                        + (failure.evidence() == null ? "" : "\n" + failure.evidence()));
    }

    static int count(AgentRunsRecord row, FailureKind kind) {
        return Collections.frequency(List.of(row.getPastSetbacks()), kind.code());
    }

    /** Four times as long after each failure. */
    static Duration backOff(int failuresBefore) {
        Duration wait = FIRST_BACK_OFF.multipliedBy(1L << (2 * Math.min(failuresBefore, 10)));
        return wait.compareTo(LONGEST_BACK_OFF) < 0 ? wait : LONGEST_BACK_OFF;
    }

    /** What the program reads as it starts: a word to go on if it has a session, or else the task. */
    static String prompt(AgentRunsRecord row, String task) {
        RunFailure setback = Json.fromNullableColumn(row.getResumedAfter(), RunFailure.class);
        if (setback != null && row.getSessionId() != null) {
            return setback.cause()
                    + (setback.kind() == FailureKind.NO_ANSWER || setback.kind() == FailureKind.BAD_ANSWER
                            ? " Finish what is left of your task, then give your whole answer in the required format.\n"
                            : " That interrupted you, and is over. Your files are as you left them, but every process that you"
                                    + " started has ended. Check what your last step did, go on with your task, and give your answer.\n");
        }
        String earlier = "\n# Earlier work\n\n";
        String look =
                " See what is there with git status, git log and git diff. Check it, keep what is sound, and go on from it.\n";
        if (setback != null && AgentRun.of(row).tokens().total() > 0) {
            return task + earlier + "An earlier session worked on this task, and cannot be continued. "
                    + setback.cause()
                    + " Read long files and output in parts."
                    + (row.getBranchName() == null ? "\n" : " Its changes are in your working folder." + look);
        }
        return row.getInheritedCommit() == null
                ? task
                : task + earlier
                        + "An earlier run of this task was stopped. Its unfinished work is in the commits after "
                        + row.getStartCommit() + "." + look;
    }
}

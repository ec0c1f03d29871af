package dev.sagan.agents;

import dev.sagan.agents.program.AgentProgram;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.Texts;
import dev.sagan.platform.process.Supervised;
import dev.sagan.platform.process.Supervised.State;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import dev.sagan.platform.tasks.Next;
import dev.sagan.platform.tasks.TaskHandler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Moves a run through its steps. It keeps nothing in memory: each look starts from the run's row and its folder. */
@Component
class RunWatcher implements TaskHandler<WatchAgentRun> {
    private static final Logger LOG = LoggerFactory.getLogger(RunWatcher.class);
    private static final Next SOON = new Next.AgainAfter(Duration.ofMillis(200));
    private static final Next LATER = new Next.AgainAfter(Duration.ofSeconds(2));
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final SaganHome home;
    private final RunStore store;
    private final StepLauncher launcher;
    private final RunSettler settler;
    private final RunNetwork network;
    private final AgentPrograms programs;

    RunWatcher(
            SaganHome home,
            RunStore store,
            StepLauncher launcher,
            RunSettler settler,
            RunNetwork network,
            AgentPrograms programs) {
        this.home = home;
        this.store = store;
        this.launcher = launcher;
        this.settler = settler;
        this.network = network;
        this.programs = programs;
    }

    @Override
    public Class<WatchAgentRun> type() {
        return WatchAgentRun.class;
    }

    @Override
    public Next run(WatchAgentRun task) throws IOException {
        UUID runId = task.runId();
        RunFolder folder = new RunFolder(home.agentRun(runId));
        if (isQueued(runId)) {
            store.admit(runId);
            if (isQueued(runId)) {
                return LATER;
            }
        }
        if (!store.load(runId).getSettled()) {
            for (Step step : Step.values()) {
                if (advance(runId, step, folder)) {
                    return SOON;
                }
            }
            settler.settle(runId, folder);
        }
        cleanUp(runId, folder);
        return Next.DONE;
    }

    private boolean isQueued(UUID runId) {
        return AgentRun.of(store.load(runId)).status() == AgentRunStatus.QUEUED;
    }

    /** Returns whether the step is still under way. */
    private boolean advance(UUID runId, Step step, RunFolder folder) throws IOException {
        Supervised process = folder.process(step);
        // The state first: all the output of a program that has ended is then read below.
        State state = process.state();
        if (step == Step.AGENT) {
            follow(runId, process.output());
        }
        if (process.isOverdue()) {
            store.noteFailure(
                    runId, overdue(step, AgentRun.of(store.load(runId)).role()));
        }
        AgentRunsRecord row = store.load(runId);
        if (state instanceof State.Running) {
            stopIfDue(row, step, process);
            network.open(row, step, folder);
            return true;
        }
        network.shut(step, folder);
        return state instanceof State.NotStarted && isDue(AgentRun.of(row), step, folder) && start(row, step, folder);
    }

    private static boolean isDue(AgentRun run, Step step, RunFolder folder) throws IOException {
        return switch (step) {
            case SETUP -> canSucceed(run);
            case AGENT -> canSucceed(run) && folder.process(Step.SETUP).state().equals(new State.Exited(0));
            // Also after a failure or a cancellation: half-done work may be worth having.
            case SAVE ->
                run.branchName() != null && !(folder.process(Step.AGENT).state() instanceof State.NotStarted);
        };
    }

    static boolean canSucceed(AgentRun run) {
        return run.status().isWorking() && run.lastError() == null;
    }

    private boolean start(AgentRunsRecord row, Step step, RunFolder folder) throws IOException {
        try {
            launcher.start(row, step, folder);
            return true;
        } catch (Refusal refusal) {
            store.noteFailure(row.getId(), refusal.getMessage());
            return false;
        }
    }

    private void follow(UUID runId, Path output) throws IOException {
        AgentRunsRecord row = store.load(runId);
        AgentProgram program = programs.of(AgentRun.of(row).provider());
        long offset = row.getOutputOffset();
        long written = Files.exists(output) ? Files.size(output) : 0;
        while (offset < written) {
            OutputLines batch = OutputLines.read(output, offset);
            if (batch.lines().isEmpty()) {
                return;
            }
            store.record(
                    runId,
                    offset,
                    batch.end(),
                    batch.lines().stream()
                            .flatMap(line -> program.read(line).stream())
                            .toList());
            offset = batch.end();
        }
    }

    private void stopIfDue(AgentRunsRecord row, Step step, Supervised process) throws IOException {
        AgentRun run = AgentRun.of(row);
        Instant now = Instant.now();
        if (step == Step.SAVE || canSucceed(run)) {
            return;
        }
        if (row.getStopSentAt() == null) {
            process.terminate();
            store.update(run.id(), locked -> locked.setStopSentAt(now));
        } else if (now.isAfter(row.getStopSentAt().plus(GRACE))) {
            process.kill();
        }
    }

    private static String overdue(Step step, Role role) {
        return switch (step) {
            case SETUP ->
                "The project's setup command did not end within " + Texts.duration(StepLauncher.SETUP_LIMIT)
                        + ". Make it keep its downloads in $SAGAN_CACHE, then retry.";
            case AGENT ->
                "The " + role.words() + " passed its time limit and was stopped. Retry, or first raise maxMinutes in "
                        + RoleDefinition.projectFile(role) + ".";
            case SAVE -> "Committing the agent's work took too long. Add large files to .gitignore, then retry.";
        };
    }

    private void cleanUp(UUID runId, RunFolder folder) throws IOException {
        network.revoke(runId, folder);
        folder.delete(store.load(runId).getCloneKept());
    }

    @Override
    public void giveUp(WatchAgentRun task, Throwable cause) {
        UUID runId = task.runId();
        RunFolder folder = new RunFolder(home.agentRun(runId));
        boolean keepClone = store.load(runId).getBranchName() != null
                && Files.exists(folder.process(Step.AGENT).output());
        store.noteFailure(
                runId,
                "Sagan could not go on with this run (" + cause + "). See " + home.logFile()
                        + ", and check the disk's free space; then retry."
                        + (keepClone ? " " + RunSettler.keptNotice(folder) : ""));
        store.settle(runId, null, keepClone);
        try {
            for (Step step : Step.values()) {
                folder.process(step).kill();
            }
            cleanUp(runId, folder);
        } catch (IOException e) {
            LOG.warn("Could not clear away {}", folder.root(), e);
        }
    }
}

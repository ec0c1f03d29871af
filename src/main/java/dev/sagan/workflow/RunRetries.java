package dev.sagan.workflow;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunKind;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.AgentRuns;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.tasks.TaskHandler;
import dev.sagan.timeline.Actor;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Service;

/** The owner's retry of one agent run, which is a retry of the stage or task that it worked for. */
@Service
public class RunRetries {
    private static final Set<AgentRunStatus> RETRYABLE =
            Set.of(AgentRunStatus.FAILED, AgentRunStatus.BLOCKED, AgentRunStatus.CANCELLED, AgentRunStatus.REJECTED);

    private final AgentRuns runs;
    private final Experiments experiments;
    private final AgentCalls agents;
    private final Proposals proposals;
    private final Controls controls;
    private final TaskHandler<Advance> driver;
    private final RequestedRunControls requested;

    RunRetries(
            AgentRuns runs,
            Experiments experiments,
            AgentCalls agents,
            Proposals proposals,
            Controls controls,
            TaskHandler<Advance> driver,
            RequestedRunControls requested) {
        this.runs = runs;
        this.experiments = experiments;
        this.agents = agents;
        this.proposals = proposals;
        this.controls = controls;
        this.driver = driver;
        this.requested = requested;
    }

    /** Whether it ended without success and, if it is a stage of an experiment, is the latest and has not been got past. */
    public boolean isRetryable(AgentRun run) {
        return RETRYABLE.contains(run.status()) && (run.aside() || isWaitedFor(run));
    }

    /** Returns the new run, unless what stopped the experiment is not an agent's to do again. */
    public Optional<UUID> retry(AgentRun run, Actor actor) throws IOException {
        if (!isRetryable(run)) {
            throw Refusal.conflict(
                    "not_retryable",
                    "Only a record's latest run can be retried, and only if it failed, was cancelled or was rejected, and the work"
                            + " has not gone on without it.");
        }
        if (run.aside()) {
            return Optional.of(requested.retry(run, actor));
        }
        Experiment experiment = experiments.get(run.scope().id());
        // Sending the planner from here would skip the questions.
        boolean wasAsking = experiment.progress().resumeStatus() == Status.CLARIFYING;
        if (run.kind() == AgentRunKind.EXPERIMENT && !wasAsking) {
            return Optional.of(proposals.dispatchPlanner(experiment.id(), null, actor));
        }
        agents.requireReady(experiment);
        if (OwnerMove.RESUME.isOpenTo(experiment)) {
            controls.resume(experiment.id(), actor);
        } else {
            controls.retry(experiment.id(), actor);
        }
        // The driver would get to it in a moment, but the caller wants to know the run.
        driver.run(new Advance(experiment.id()));
        return latestStage(experiment.id()).filter(latest -> !latest.equals(run.id()));
    }

    private boolean isWaitedFor(AgentRun stage) {
        Experiment experiment = experiments.get(stage.scope().id());
        Status stoppedAt = experiment.progress().resumeStatus();
        boolean open = stage.kind() == AgentRunKind.EXPERIMENT
                ? OwnerMove.DISPATCH_PLANNER.isOpenTo(experiment)
                : stoppedAt != null && stoppedAt.turn().isSagans();
        return open && latestStage(experiment.id()).equals(Optional.of(stage.id()));
    }

    private Optional<UUID> latestStage(UUID experimentId) {
        return runs.forScope(experimentId).stream()
                .filter(run -> !run.aside())
                .map(AgentRun::id)
                .findFirst();
    }
}

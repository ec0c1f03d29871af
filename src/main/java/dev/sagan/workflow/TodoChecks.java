package dev.sagan.workflow;

import static java.util.Objects.requireNonNull;

import dev.sagan.agents.AgentRun;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobOrder;
import dev.sagan.compute.JobState;
import dev.sagan.compute.Jobs;
import dev.sagan.deliveries.Deliveries;
import dev.sagan.experiments.Blocker;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Actor;
import dev.sagan.todos.Assignment;
import dev.sagan.todos.Phase;
import dev.sagan.todos.RequestedRun;
import dev.sagan.todos.Todo;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** From a task's commit to its delivery, or back to the agent. */
@Component
class TodoChecks {
    private final TodoMover mover;
    private final TodoCalls calls;
    private final Projects projects;
    private final Snapshots snapshots;
    private final Jobs jobs;
    private final Deliveries deliveries;

    TodoChecks(
            TodoMover mover,
            TodoCalls calls,
            Projects projects,
            Snapshots snapshots,
            Jobs jobs,
            Deliveries deliveries) {
        this.mover = mover;
        this.calls = calls;
        this.projects = projects;
        this.snapshots = snapshots;
        this.jobs = jobs;
        this.deliveries = deliveries;
    }

    /** The server runs the check itself: an agent's word that it passes counts for nothing. */
    void advance(Todo todo, RequestedRun author) throws IOException {
        AgentRun run = author.run();
        Project project = projects.get(run.projectId());
        Job check = jobs.lastTries(run.id()).get(JobOrders.CHECK);
        if (check != null && check.round() == todo.progress().attempt()) {
            if (check.state().hasEnded()) {
                mover.step(todo, locked -> afterCheck(locked, author, check));
            }
        } else if (project.settings().checkCommand() == null) {
            mover.step(todo, locked -> deliver(locked, author, null));
        } else {
            JobOrder order = JobOrders.checkOf(
                    todo,
                    run,
                    project.settings(),
                    snapshots.commit(project.repository(), requireNonNull(run.headCommit())));
            mover.step(todo, locked -> jobs.submit(List.of(order)));
        }
    }

    private void afterCheck(Todo locked, RequestedRun author, Job check) {
        Assignment assignment = locked.requireAssignment();
        if (check.state() == JobState.SUCCEEDED) {
            deliver(locked, author, check.launch().command());
            return;
        }
        if (check.failure() == null) {
            mover.block(locked, Blocker.of("The project's check was stopped.", "Retry runs it again."), assignment);
            return;
        }
        var failed = new FailedCheck(check.id(), check.failure());
        Assignment again = assignment
                .in(Phase.IMPLEMENTING)
                .told(failed.feedback() + "\n\nYour report was:\n" + author.report(), assignment.failedChecks() + 1);
        if (failed.isTheMachines()) {
            mover.block(locked, failed.blocker(), assignment);
        } else if (again.failedChecks() >= Mover.MOST_TRIES) {
            mover.block(locked, failed.blocker(), again);
        } else {
            calls.send(locked, again, Actor.SYSTEM, FailedCheck.SENT_BACK);
        }
    }

    private void deliver(Todo locked, RequestedRun author, @Nullable String checkCommand) {
        deliveries.addBranch(
                locked.entity(),
                author.run(),
                requireNonNull(author.report()),
                requireNonNull(locked.commits()).base(),
                checkCommand);
        mover.handToOwner(
                locked,
                Phase.DELIVERED,
                Actor.SYSTEM,
                checkCommand == null ? "Not checked: the project has no check command." : "The check passed.");
    }
}

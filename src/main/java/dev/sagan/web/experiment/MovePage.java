package dev.sagan.web.experiment;

import dev.sagan.experiments.Experiment;
import dev.sagan.projects.Project;
import dev.sagan.workflow.OwnerMove;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Says what a move will do, and takes a note, before it is made. {@code agentProblem} says why it cannot be made now. */
public record MovePage(
        Experiment experiment,
        OwnerMove move,
        Form form,
        List<Project> projects,
        @Nullable String agentProblem) {
    /**
     * What any move's form may send.
     *
     * @param seal the one that the approval card showed
     * @param attempt the experiment's, when the form was shown
     */
    public record Form(
            String note,
            String seal,
            @Nullable Integer attempt,
            @Nullable UUID project,
            @Nullable Boolean useful,
            @Nullable Boolean deleteDisks) {}

    public String title() {
        return Moves.label(experiment, move)
                + (move == OwnerMove.DISPATCH_PLANNER ? ": #" : " #")
                + experiment.number();
    }

    public String button() {
        return switch (move) {
            case DISPATCH_PLANNER -> "Send to the planner";
            case REJECT -> "Reject the plan";
            case APPROVE,
                    DEFER,
                    PROMOTE,
                    RETRY,
                    RESUME,
                    REVISE,
                    PAUSE,
                    CANCEL,
                    ARCHIVE,
                    IMPROVE,
                    QUEUE_FOLLOWUPS,
                    STOP_WAITING,
                    DONE_REVIEWING,
                    REOPEN_REVIEW -> Moves.label(experiment, move) + " the experiment";
        };
    }

    public String consequence() {
        if (!experiment.isDriven() && move != OwnerMove.DISPATCH_PLANNER) {
            return "This only sets its status. Sagan runs nothing for this experiment, so it stops nothing.";
        }
        return switch (move) {
            case DISPATCH_PLANNER ->
                "An agent reads the project's code, asks what it needs to know and writes a plan. No job runs until you approve that plan.";
            case REJECT ->
                "Nothing will run. The experiment waits for you to revise the plan, ask the planner for changes, or cancel it.";
            case PAUSE ->
                "This stops its agent and its running jobs now, and takes waiting jobs out of the queue. What they wrote is kept. "
                        + "Resume starts each unfinished job again from its beginning.";
            case CANCEL ->
                "This stops its agent and its running jobs now, and withdraws a plan that waits for approval. "
                        + "Logs and outputs are kept. It cannot be resumed.";
            case ARCHIVE -> "It moves to the Archived column for good. Its plan, outputs and result are kept.";
            case APPROVE,
                    DEFER,
                    PROMOTE,
                    RETRY,
                    RESUME,
                    REVISE,
                    IMPROVE,
                    QUEUE_FOLLOWUPS,
                    STOP_WAITING,
                    DONE_REVIEWING,
                    REOPEN_REVIEW -> throw new IllegalStateException(move + " has no confirmation");
        };
    }

    public boolean needsProject() {
        return move == OwnerMove.DISPATCH_PLANNER && experiment.details().projectId() == null;
    }
}

package dev.sagan.mcp;

import dev.sagan.experiments.Blocker;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Seals;
import dev.sagan.experiments.Status;
import dev.sagan.mcp.Replies.PendingPlan;
import dev.sagan.mcp.Replies.Standing;
import dev.sagan.mcp.Replies.Stop;
import dev.sagan.reviews.Reviews;
import dev.sagan.workflow.OwnerMove;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Says where an experiment stands, which is the reply to every move. */
@Component
class Standings {
    private static final Set<OwnerMove> OFFERED = Set.of(
            OwnerMove.DISPATCH_PLANNER,
            OwnerMove.REVISE,
            OwnerMove.IMPROVE,
            OwnerMove.QUEUE_FOLLOWUPS,
            OwnerMove.PAUSE,
            OwnerMove.RESUME,
            OwnerMove.RETRY,
            OwnerMove.CANCEL);

    private final Seals seals;
    private final Reviews reviews;

    Standings(Seals seals, Reviews reviews) {
        this.seals = seals;
        this.reviews = reviews;
    }

    Standing of(Call call, Experiment experiment) {
        String url = call.link(experiment.href());
        Blocker blocker = experiment.progress().blocker();
        return new Standing(
                experiment.number(),
                experiment.title(),
                experiment.status(),
                experiment.turn(),
                experiment.isBeingWorkedOn(),
                url,
                OwnerMove.openTo(experiment).stream().filter(OFFERED::contains).toList(),
                blocker == null ? null : new Stop(blocker.cause(), blocker.fix(), blocker.evidence()),
                OwnerMove.APPROVE.isOpenTo(experiment)
                        ? seals.latest(experiment.id()).map(this::pending).orElse(null)
                        : null,
                decision(experiment, url));
    }

    private PendingPlan pending(Seal seal) {
        return new PendingPlan(
                seal.plan().baseCommit(),
                seal.plan().jobs().size(),
                seal.plan().cost(),
                seal.uncommittedChanges(),
                seal.stale(),
                reviews.of(seal.experimentId()).cautionsOnPlan(seal.planVersion()));
    }

    private static @Nullable String decision(Experiment experiment, String url) {
        if (OwnerMove.APPROVE.isOpenTo(experiment)) {
            return "Nothing runs until the owner approves the plan, at " + url;
        }
        if (experiment.isDriven() && experiment.status() == Status.GATE_PENDING) {
            return "A job waits for the owner to let it go ahead or skip it, at " + url;
        }
        if (OwnerMove.DONE_REVIEWING.isOpenTo(experiment)) {
            return "The draft waits for the owner to review it, at " + url;
        }
        return OwnerMove.PROMOTE.isOpenTo(experiment) ? "The result waits for the owner to accept it, at " + url : null;
    }
}

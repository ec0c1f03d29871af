package dev.sagan.workflow;

import dev.sagan.deliveries.Deliveries;
import dev.sagan.experiments.ChangeRequests;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Seals;
import dev.sagan.experiments.Status;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Marker;
import java.util.UUID;
import org.springframework.stereotype.Service;

/** The owner's other answer to the work of an infra or survey experiment. */
@Service
public class Reworks {
    private final Mover mover;
    private final Seals seals;
    private final Deliveries deliveries;
    private final ChangeRequests changeRequests;

    Reworks(Mover mover, Seals seals, Deliveries deliveries, ChangeRequests changeRequests) {
        this.mover = mover;
        this.seals = seals;
        this.deliveries = deliveries;
        this.changeRequests = changeRequests;
    }

    /** The agent goes on from its last commit or report, under the same approval. */
    public Experiment sendBack(UUID id, String request, Actor actor) {
        String changes = new RunRequest(request, null, null).requireText();
        return mover.locked(id, locked -> {
            if (!locked.isDriven()
                    || !OwnerMove.PROMOTE.isOpenTo(locked)
                    || seals.approved(id).plan().launchesJobs()) {
                throw new IllegalMove(locked, "be sent back as a change or a survey is");
            }
            changeRequests.addToWork(seals.approved(id), changes);
            mover.mark(locked, Marker.USER_FEEDBACK, actor, changes);
            String feedback = "The owner asks: " + changes + "\n\nYour report was:\n"
                    + deliveries.latest(id).orElseThrow().report();
            return mover.move(
                    locked,
                    Move.to(Status.IMPLEMENTING, "The owner sent the work back.")
                            .by(actor)
                            .telling(feedback));
        });
    }
}

package dev.sagan.workflow;

import dev.sagan.compute.Rentals;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Seals;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.NewEvent;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The owner's separate consent, given with an approval, to delete each machine's disk once its outputs are verified. */
@Service
public class DiskConsent {
    private final Mover mover;
    private final Decisions decisions;
    private final Seals seals;
    private final Rentals rentals;

    DiskConsent(Mover mover, Decisions decisions, Seals seals, Rentals rentals) {
        this.mover = mover;
        this.decisions = decisions;
        this.seals = seals;
        this.rentals = rentals;
    }

    /** As {@link Decisions#approve}. The consent holds for that seal alone. */
    public Experiment approveWith(UUID id, Decisions.Seen seen, Actor actor, @Nullable String note) {
        return mover.locked(id, locked -> {
            Experiment approved = decisions.approve(id, seen, actor, note);
            if (approved.isDriven()) {
                rentals.consentToDeleteDisks(id, seals.approved(id).hash());
                mover.record(
                        approved,
                        NewEvent.of(EventType.NOTE, actor, "Disks may be deleted once their outputs are verified."));
            }
            return approved;
        });
    }
}

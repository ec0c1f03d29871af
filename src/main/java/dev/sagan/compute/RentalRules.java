package dev.sagan.compute;

import static java.util.Objects.requireNonNull;

import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.platform.tasks.Tasks;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.springframework.stereotype.Component;

/** When a machine has served its purpose, and what then becomes of its disk. */
@Component
class RentalRules {
    // A look that is older than this means that the server was off, or the provider away.
    private static final Duration GAP = Duration.ofMinutes(5);

    private final RentalStore store;
    private final Rentals rentals;
    private final Jobs jobs;
    private final Tasks tasks;

    RentalRules(RentalStore store, Rentals rentals, Jobs jobs, Tasks tasks) {
        this.store = store;
        this.rentals = rentals;
        this.jobs = jobs;
        this.tasks = tasks;
    }

    /** Returns the rental with what is now wanted of it. */
    Rental apply(Rental rental, MachineProvider provider) {
        if (rental.wanted() == Rental.Wanted.STOPPED && !provider.keepsDisks()) {
            return store.want(rental, Rental.Wanted.DELETED, "It has no disk to keep.");
        }
        if (rental.wanted() != Rental.Wanted.RUNNING) {
            return rental;
        }
        Job job = jobs.get(requireNonNull(rental.jobId()));
        if (!rental.used()
                && (job.state().hasEnded()
                        || job.stopRequestedAt() != null
                        || !job.backend().equals(rental.backend()))) {
            return store.want(rental, Rental.Wanted.DELETED, "Its job no longer needs it, and nothing ran on it.");
        }
        // With no disk to fall back on, outputs that are still to be collected keep their machine until its deadline.
        if (job.state().hasEnded() && (provider.keepsDisks() || !job.awaitsCollection())) {
            return release(rental, job, provider);
        }
        Instant stopped = job.stopRequestedAt();
        Instant now = Instant.now();
        boolean stoppedLongAgo = stopped != null && now.isAfter(stopped.plus(Rental.COLLECTION_TIME));
        if (now.isAfter(rental.deadline()) || (stoppedLongAgo && !store.isReprieved(rental))) {
            Rental overdue = store.want(
                    rental, rental.used() ? Rental.Wanted.STOPPED : Rental.Wanted.DELETED, "Its time was up.");
            tasks.enqueue(new WatchJob(job.id()));
            return overdue;
        }
        return rental;
    }

    /** Before a pass looks: outputs that nobody was there to collect get their time after all, once. */
    void allowForAbsence(Rental rental) {
        Instant now = Instant.now();
        Instant seenAt = rental.seenAt();
        Instant later = now.plus(Rental.COLLECTION_TIME);
        if (rental.used()
                && rental.wanted() == Rental.Wanted.RUNNING
                && seenAt != null
                && now.isAfter(seenAt.plus(GAP))
                && (later.isAfter(rental.deadline())
                        || jobs.get(requireNonNull(rental.jobId())).stopRequestedAt() != null)) {
            store.change(rental.id(), row -> {
                if (row.getReprievedUntil() == null) {
                    row.setReprievedUntil(later).setDeadline(Collections.max(List.of(later, row.getDeadline())));
                }
            });
        }
    }

    /** A job that has a notice may be waiting for its machine, or have lost it to a new address. */
    boolean needsAddress(Rental rental) {
        return rental.wanted() == Rental.Wanted.RUNNING
                && (rental.address() == null
                        || jobs.get(requireNonNull(rental.jobId())).placing().notice() != null);
    }

    /** Tells the provider of a deadline that has moved, and starts a machine whose disk must be read. */
    void keepInService(Rental rental, MachineProvider provider) throws IOException {
        if (rental.state() == Rental.State.STOPPED
                && provider.keepsDisks()
                && jobs.get(requireNonNull(rental.jobId())).state() == JobState.COLLECTING) {
            provider.resume(rental.ref());
        } else if (rental.state() == Rental.State.RUNNING
                && rental.address() != null
                && !store.knowsItsDeadline(rental)) {
            provider.extend(rental.ref(), rental.deadline());
            store.change(rental.id(), row -> row.setDeadlineTold(rental.deadline()));
        }
    }

    private Rental release(Rental rental, Job job, MachineProvider provider) {
        if (!provider.keepsDisks() || job.neverStarted()) {
            return store.want(rental, Rental.Wanted.DELETED, "Job " + job.label() + " has ended.");
        }
        // On the owner's own cluster it is a job directory like any other.
        if (!provider.isMarket() && rentals.owesNothing(rental)) {
            return store.want(rental, Rental.Wanted.DELETED, "Job " + job.label() + " has ended, and owes no output.");
        }
        if (rentals.owesNothing(rental) && rentals.mayDeleteDiskOf(job)) {
            return store.want(
                    rental,
                    Rental.Wanted.DELETED,
                    "The outputs of " + job.label() + " are verified, and the owner agreed at approval.");
        }
        return store.want(
                rental,
                Rental.Wanted.STOPPED,
                "Job " + job.label() + " has ended. The disk is kept, and bills until you delete it.");
    }
}

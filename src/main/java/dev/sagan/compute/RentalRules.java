package dev.sagan.compute;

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
    private final Tasks tasks;

    RentalRules(RentalStore store, Rentals rentals, Tasks tasks) {
        this.store = store;
        this.rentals = rentals;
        this.tasks = tasks;
    }

    /** Returns the rental with what is now wanted of it. */
    Rental apply(Rental rental, MachineProvider provider) {
        // An orphan may have been made under other settings, so the provider is left to see whether it has a disk.
        if (rental.wanted() == Rental.Wanted.STOPPED && !provider.keepsDisks() && !rental.isOrphan()) {
            return store.want(rental, Rental.Wanted.DELETED, "It has no disk to keep.");
        }
        if (rental.wanted() != Rental.Wanted.RUNNING) {
            return rental;
        }
        List<Job> all = rentals.jobsOn(rental);
        if (!rental.used()
                && all.stream()
                        .anyMatch(job -> job.state().hasEnded()
                                || job.stopRequestedAt() != null
                                || !job.backend().equals(rental.backend()))) {
            return store.want(rental, Rental.Wanted.DELETED, "Its job no longer needs it, and nothing ran on it.");
        }
        // With no disk to fall back on, outputs that are still to be collected keep their machine until its deadline.
        List<Job> inNeed = all.stream()
                .filter(job -> !job.state().hasEnded() || (!provider.keepsDisks() && job.awaitsCollection()))
                .toList();
        if (inNeed.isEmpty()) {
            return release(rental, new Party(all), provider);
        }
        Instant now = Instant.now();
        boolean stoppedLongAgo = inNeed.stream()
                .allMatch(job -> job.stopRequestedAt() != null
                        && now.isAfter(job.stopRequestedAt().plus(Rental.COLLECTION_TIME)));
        if (now.isAfter(rental.deadline()) || (stoppedLongAgo && !store.isReprieved(rental))) {
            Rental overdue = store.want(
                    rental, rental.used() ? Rental.Wanted.STOPPED : Rental.Wanted.DELETED, "Its time was up.");
            inNeed.forEach(job -> tasks.enqueue(new WatchJob(job.id())));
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
                        || rentals.jobsOn(rental).stream().anyMatch(job -> job.stopRequestedAt() != null))) {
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
                        || rentals.jobsOn(rental).stream()
                                .anyMatch(job -> job.placing().notice() != null));
    }

    /** Tells the provider of a deadline that has moved, and starts a machine whose disk must be read. */
    void keepInService(Rental rental, MachineProvider provider) throws IOException {
        if (rental.isHalted()
                && provider.keepsDisks()
                && rentals.jobsOn(rental).stream().anyMatch(job -> job.state() == JobState.COLLECTING)) {
            provider.resume(rental.ref());
        } else if (rental.state() == Rental.State.RUNNING
                && rental.address() != null
                && !store.knowsItsDeadline(rental)) {
            provider.extend(rental.ref(), rental.deadline());
            store.change(rental.id(), row -> row.setDeadlineTold(rental.deadline()));
        }
    }

    private Rental release(Rental rental, Party party, MachineProvider provider) {
        Job job = party.first();
        String ended = party.jobs().size() == 1
                ? "Job " + job.label() + " has ended."
                : "Jobs " + party.label() + " have ended.";
        if (!provider.keepsDisks() || party.jobs().stream().allMatch(Job::neverStarted)) {
            return store.want(rental, Rental.Wanted.DELETED, ended);
        }
        if (rentals.owesNothing(rental) && rentals.mayDeleteDiskOf(job)) {
            return store.want(
                    rental,
                    Rental.Wanted.DELETED,
                    "The outputs of " + party.label() + " are verified, and the owner agreed at approval.");
        }
        return store.want(
                rental,
                Rental.Wanted.STOPPED,
                ended + " The disk is kept" + (provider.isMarket() ? ", and bills" : "") + " until you delete it.");
    }
}

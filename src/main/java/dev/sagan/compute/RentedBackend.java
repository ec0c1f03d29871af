package dev.sagan.compute;

import dev.sagan.compute.backend.Backend;
import dev.sagan.compute.backend.Channel;
import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.compute.backend.Rejected;
import dev.sagan.compute.remote.ShellBackend;
import java.io.IOException;
import java.util.Optional;

/** Runs a job on the machine that was made for it. The machine's own fate is the reconciler's. */
record RentedBackend(MachineProvider provider, RentalStore store) implements Backend {
    @Override
    public Channel channel(Job job) throws IOException {
        return onMachine(job).channel(job);
    }

    @Override
    public void start(Job job, Runnable whenEnded) throws IOException {
        onMachine(job).start(job, whenEnded);
    }

    @Override
    public Liveness inspect(Job job) throws IOException {
        Rental rental = store.usedBy(job.id()).orElse(null);
        if (rental == null) {
            return Liveness.NOT_STARTED;
        }

        boolean waking = job.state() == JobState.COLLECTING && canWake(rental);
        Liveness seen = isUp(rental) || waking ? onMachine(job).inspect(job) : Liveness.ENDED;
        return rental.preempted() ? Liveness.PREEMPTED : seen;
    }

    @Override
    public Optional<String> explain(Job job) {
        return store.usedBy(job.id()).map(Rental::detail);
    }

    @Override
    public void kill(Job job) throws IOException {
        if (store.usedBy(job.id()).filter(RentedBackend::isUp).isPresent()) {
            onMachine(job).kill(job);
        }
    }

    /** The directory goes with the disk. */
    @Override
    public void delete(Job job) {}

    /** Whether what the job wrote is still somewhere to be had. */
    boolean keepsFilesOf(Job job) {
        return store.usedBy(job.id())
                .filter(rental -> rental.state() != Rental.State.GONE
                        && rental.wanted() != Rental.Wanted.DELETED
                        && (provider.keepsDisks() || isUp(rental)))
                .isPresent();
    }

    private Backend onMachine(Job job) throws IOException {
        Rental rental = store.usedBy(job.id()).orElseThrow(() -> new Rejected("it has no machine yet"));
        if (!isUp(rental) && !canWake(rental)) {
            throw new Rejected(
                    "its machine is " + (rental.state() == Rental.State.GONE ? "gone" : "no longer running"));
        }
        String address = rental.address();
        if (rental.state() != Rental.State.RUNNING || address == null) {
            throw new IOException("its machine is being started again");
        }
        return new ShellBackend(provider.shell(rental.ref(), address), provider.folder());
    }

    private boolean canWake(Rental rental) {
        return provider.keepsDisks() && rental.wanted() == Rental.Wanted.RUNNING && rental.isHalted();
    }

    private static boolean isUp(Rental rental) {
        return rental.wanted() == Rental.Wanted.RUNNING
                && (rental.state() == Rental.State.RUNNING || rental.state() == Rental.State.STARTING);
    }
}

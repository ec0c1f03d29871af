package dev.sagan.inbox;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.compute.Job;
import dev.sagan.compute.JobKind;
import dev.sagan.compute.JobState;
import dev.sagan.compute.Jobs;
import dev.sagan.compute.Rental;
import dev.sagan.compute.Rentals;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Runs;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Seals;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Amounts;
import dev.sagan.platform.Texts;
import dev.sagan.results.GateDecisions;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** How far an experiment's jobs have come. */
@Component
class JobActivities {
    private final Seals seals;
    private final Runs runs;
    private final Jobs jobs;
    private final Rentals rentals;
    private final GateDecisions gates;

    JobActivities(Seals seals, Runs runs, Jobs jobs, Rentals rentals, GateDecisions gates) {
        this.seals = seals;
        this.runs = runs;
        this.jobs = jobs;
        this.rentals = rentals;
        this.gates = gates;
    }

    Activity describe(Experiment experiment, String phase) {
        Instant since = experiment.progress().since();
        Optional<Seal> seal = seals.latest(experiment.id());
        Collection<Job> tries = seal.flatMap(runs::under)
                .map(run -> jobs.lastTries(run.id()).values())
                .orElse(List.of());
        Instant lastSign = Stream.concat(
                        Stream.of(since),
                        tries.stream()
                                .flatMap(job -> Stream.of(
                                        job.startedAt(),
                                        job.endedAt(),
                                        job.signs().lastOutputAt())))
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(since);
        if (experiment.status() != Status.QUEUED && experiment.status() != Status.RUNNING) {
            return new Activity(
                    Label.of(experiment),
                    phase,
                    experiment.status() == Status.TESTING ? "The project's check runs" : "",
                    null,
                    lastSign,
                    null);
        }
        Set<String> skipped = gates.current(experiment.id()).skipped().keySet();
        int planned = (int) seal.orElseThrow().plan().jobs().stream()
                .filter(job -> !skipped.contains(job.name()))
                .count();
        List<Job> submitted = tries.stream()
                .filter(job -> job.name().kind() == JobKind.PLANNED)
                .toList();
        double percent = submitted.stream().mapToDouble(JobActivities::percent).sum() / Math.max(1, planned);
        var running = new Activity(Label.of(experiment), phase, tally(submitted, planned), percent, lastSign, null);
        List<Rental> machines = rentals.ofExperiment(experiment.id());
        BigDecimal rate = MachineBoard.rate(machines);
        // Not what is spent so far: a follower prints this line whenever it changes.
        return rate.signum() == 0 ? running : running.noting("Machines cost " + Amounts.dollars(rate) + " an hour");
    }

    private static String tally(List<Job> jobs, int planned) {
        long failed =
                jobs.stream().filter(job -> job.state() == JobState.FAILED).count();
        boolean waiting = jobs.stream().anyMatch(job -> job.state() == JobState.QUEUED)
                && jobs.stream()
                        .noneMatch(job ->
                                job.state() != JobState.QUEUED && !job.state().hasEnded());
        return jobs.stream().filter(job -> job.state() == JobState.SUCCEEDED).count() + " of "
                + Texts.count(planned, "job") + " finished"
                + (failed == 0 ? "" : ", " + failed + " failed")
                + jobs.stream()
                        .filter(job -> !job.state().hasEnded() && job.placing().notice() != null)
                        .findFirst()
                        .map(job -> ". " + job.label() + ": " + job.placing().notice())
                        .orElse(waiting ? "; waiting for a free place" : "");
    }

    private static double percent(Job job) {
        return job.state() == JobState.SUCCEEDED
                ? 100
                : requireNonNullElse(job.signs().progressPct(), 0.0);
    }
}

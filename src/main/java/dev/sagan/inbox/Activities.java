package dev.sagan.inbox;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.RunWait;
import dev.sagan.compute.Job;
import dev.sagan.compute.JobKind;
import dev.sagan.compute.JobState;
import dev.sagan.compute.Jobs;
import dev.sagan.compute.Rental;
import dev.sagan.compute.Rentals;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.FollowUp;
import dev.sagan.experiments.FollowUps;
import dev.sagan.experiments.Runs;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Seals;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Amounts;
import dev.sagan.platform.Texts;
import dev.sagan.spend.Budget;
import dev.sagan.spend.Budgets;
import dev.sagan.timeline.Entity;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The other half of whose turn it is: what Sagan is working on. */
@Service
public class Activities {
    private final Experiments experiments;
    private final Seals seals;
    private final Runs runs;
    private final Jobs jobs;
    private final AgentRuns agentRuns;
    private final FollowUps followUps;
    private final Budgets budgets;
    private final Rentals rentals;

    Activities(
            Experiments experiments,
            Seals seals,
            Runs runs,
            Jobs jobs,
            AgentRuns agentRuns,
            FollowUps followUps,
            Budgets budgets,
            Rentals rentals) {
        this.experiments = experiments;
        this.seals = seals;
        this.runs = runs;
        this.jobs = jobs;
        this.agentRuns = agentRuns;
        this.followUps = followUps;
        this.budgets = budgets;
        this.rentals = rentals;
    }

    /** One for each experiment that is being worked on. */
    public List<Activity> all() {
        Map<UUID, AgentRun> agents = agentRuns.working();
        return experiments.beingWorkedOn().stream()
                .map(experiment -> describe(experiment, agents.get(experiment.id())))
                .toList();
    }

    public Optional<Activity> of(Experiment experiment) {
        return experiment.isBeingWorkedOn()
                ? Optional.of(describe(experiment, agentRuns.working().get(experiment.id())))
                : Optional.empty();
    }

    private Activity describe(Experiment experiment, @Nullable AgentRun agent) {
        Activity work = work(experiment, agent);
        return budgets.inForce(Entity.experiment(experiment.id()))
                .filter(Budget::isPastWarning)
                .map(Budget::warnUsd)
                .map(warnUsd -> work.noting("Spending is past its warning at " + Amounts.dollars(warnUsd)))
                .orElse(work);
    }

    private Activity work(Experiment experiment, @Nullable AgentRun agent) {
        String words = experiment.status().words();
        String phase = words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
        Instant since = experiment.progress().since();
        if (agent != null) {
            return atWork(Label.of(experiment), phase, agent, since);
        }
        if (experiment.status() == Status.FOLLOWUPS_RUNNING) {
            return waitingForFollowUps(experiment);
        }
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
        int planned = seal.orElseThrow().plan().jobs().size();
        List<Job> submitted = tries.stream()
                .filter(job -> job.name().kind() == JobKind.PLANNED)
                .toList();
        double percent = submitted.stream().mapToDouble(Activities::percent).sum() / planned;
        var running = new Activity(Label.of(experiment), phase, tally(submitted, planned), percent, lastSign, null);
        List<Rental> machines = rentals.ofExperiment(experiment.id());
        BigDecimal rate = MachineBoard.rate(machines);
        // Not what is spent so far: a follower prints this line whenever it changes.
        return rate.signum() == 0 ? running : running.noting("Machines cost " + Amounts.dollars(rate) + " an hour");
    }

    private Activity waitingForFollowUps(Experiment parent) {
        List<Experiment> children = followUps.ofParent(parent.id()).stream()
                .filter(FollowUp::holdsParent)
                .map(FollowUp::child)
                .toList();
        String named = children.stream()
                .map(child -> "#" + child.number() + " (" + child.status().words()
                        + (child.turn().isOwners() ? ", your turn)" : ")"))
                .collect(joining(", "));
        Instant lastSign = children.stream()
                .map(Experiment::updatedAt)
                .max(Comparator.naturalOrder())
                .orElse(parent.progress().since());
        return new Activity(
                Label.of(parent), "Follow-ups", children.isEmpty() ? "" : "Waiting for " + named, null, lastSign, null);
    }

    static Activity atWork(Label label, String phase, AgentRun agent, Instant since) {
        RunWait wait = agent.waiting();
        String unhindered = agent.status() == AgentRunStatus.QUEUED ? " is starting" : " is at work";
        String detail = "The " + agent.persona().words() + (wait == null ? unhindered : " waits " + wait.describe());
        return new Activity(label, phase, detail, null, requireNonNullElse(agent.lastEventAt(), since), agent.id());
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

package dev.sagan.inbox;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRunStatus;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.RunWait;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.FollowUp;
import dev.sagan.experiments.FollowUps;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Amounts;
import dev.sagan.spend.Budget;
import dev.sagan.spend.Budgets;
import dev.sagan.timeline.Entity;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The other half of whose turn it is: what Sagan is working on. */
@Service
public class Activities {
    private final Experiments experiments;

    private final JobActivities jobs;
    private final AgentRuns agentRuns;
    private final FollowUps followUps;
    private final Budgets budgets;

    Activities(Experiments experiments, JobActivities jobs, AgentRuns agentRuns, FollowUps followUps, Budgets budgets) {
        this.experiments = experiments;

        this.jobs = jobs;
        this.agentRuns = agentRuns;
        this.followUps = followUps;
        this.budgets = budgets;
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
        return jobs.describe(experiment, phase);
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
}

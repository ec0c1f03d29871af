package dev.sagan.workflow;

import static java.util.Objects.requireNonNull;

import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Seals;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Texts;
import dev.sagan.projects.Projects;
import dev.sagan.results.Reruns;
import dev.sagan.results.RunReport;
import dev.sagan.results.RunReports;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.NewEvent;
import java.util.UUID;
import org.springframework.stereotype.Service;

/** Proposes to repeat a run: a new experiment with its plan, its stored commit and its stored inputs, at today's prices. */
@Service
public class RerunProposals {
    private final Mover mover;
    private final Experiments experiments;
    private final Projects projects;
    private final Seals seals;
    private final RunReports reports;
    private final Reruns reruns;
    private final Sealer sealer;
    private final ApprovalDesk desk;

    RerunProposals(
            Mover mover,
            Experiments experiments,
            Projects projects,
            Seals seals,
            RunReports reports,
            Reruns reruns,
            Sealer sealer,
            ApprovalDesk desk) {
        this.mover = mover;
        this.experiments = experiments;
        this.projects = projects;
        this.seals = seals;
        this.reports = reports;
        this.reruns = reruns;
        this.sealer = sealer;
        this.desk = desk;
    }

    /** Nothing runs until the owner approves it. While one rerun waits for that, asking again gives the same one. */
    public Experiment propose(UUID runId, Actor actor) {
        RunReport report = reports.finished(runId);
        Experiment first = experiments.get(report.run().experimentId());
        Sealer.Sealable proposal =
                sealer.repeat(first, projects.get(requireNonNull(first.details().projectId())), report);
        return mover.locked(
                first.id(),
                locked -> reruns.sealsRepeating(runId).stream()
                        .filter(seal -> seal.approvedAt() == null)
                        .map(seal -> experiments.get(seal.experimentId()))
                        .filter(rerun -> rerun.status() == Status.PLAN_PENDING)
                        .findFirst()
                        .orElseGet(() -> create(locked, runId, proposal, actor)));
    }

    private Experiment create(Experiment first, UUID runId, Sealer.Sealable proposal, Actor actor) {
        Details details = Details.of(
                Texts.cut("Rerun of #" + first.number() + ": " + first.title(), Details.LONGEST_TITLE),
                null,
                first.details().hypothesis(),
                first.details().projectId());
        Experiment rerun = desk.propose(experiments.create(details, Status.PROPOSED, actor), proposal, actor, null);
        reruns.add(seals.latest(rerun.id()).orElseThrow(), runId);
        mover.record(first, NewEvent.of(EventType.NOTE, actor, "A rerun is proposed as #" + rerun.number() + "."));
        return rerun;
    }
}

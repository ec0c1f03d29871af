package dev.sagan.workflow;

import static java.util.stream.Collectors.joining;

import dev.sagan.compute.Jobs;
import dev.sagan.evidence.Finding;
import dev.sagan.evidence.Verdict;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Run;
import dev.sagan.experiments.Runs;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.SealedGate;
import dev.sagan.experiments.Seals;
import dev.sagan.experiments.Status;
import dev.sagan.plans.DataSources;
import dev.sagan.plans.Prediction;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.tasks.Tasks;
import dev.sagan.results.FindingText;
import dev.sagan.results.GateDecision;
import dev.sagan.results.GateDecisions;
import dev.sagan.results.RunReport;
import dev.sagan.results.RunReports;
import dev.sagan.results.Verdicts;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Marker;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Judges each job's {@code when} from the stored outputs, once, and takes the owner's word where the plan asks for it. */
@Service
public class Gatekeeper {
    private static final int MOST_FINDINGS_NAMED = 3;

    private final Mover mover;
    private final Seals seals;
    private final Runs runs;
    private final Jobs jobs;
    private final RunReports reports;
    private final Verdicts verdicts;
    private final GateDecisions decisions;
    private final Tasks tasks;

    Gatekeeper(
            Mover mover,
            Seals seals,
            Runs runs,
            Jobs jobs,
            RunReports reports,
            Verdicts verdicts,
            GateDecisions decisions,
            Tasks tasks) {
        this.mover = mover;
        this.seals = seals;
        this.runs = runs;
        this.jobs = jobs;
        this.reports = reports;
        this.verdicts = verdicts;
        this.decisions = decisions;
        this.tasks = tasks;
    }

    /** Slow, so not for a transaction. The outputs that it reads never change, so after a crash it comes to the same decision. */
    void judgeDue(Experiment experiment) throws IOException {
        Seal seal = seals.latest(experiment.id()).orElseThrow();
        Run run = runs.under(seal).orElse(null);
        if (run == null) {
            return;
        }
        // In the plan's order, as one decision can make a later gate due.
        for (SealedGate gate : seal.plan().gates()) {
            Set<String> unfinished = JobOrders.unfinished(seal, jobs.lastTries(run.id()));
            if (decisions.of(seal, run).due(unfinished).contains(gate)) {
                GateDecision decision = judge(gate, reports.of(run).orElseThrow(), unfinished);
                mover.step(experiment, locked -> {
                    if (decisions.add(run.id(), decision)) {
                        mover.mark(
                                locked, Marker.GATE, Actor.SYSTEM, describe(gate, decision.state(), decision.reason()));
                    }
                });
            }
        }
    }

    /** The caller has checked that it is the owner who speaks. The run is named so that an old page cannot answer for a newer one. */
    public Experiment answer(UUID runId, String job, boolean goAhead, Actor owner, @Nullable String note) {
        return mover.locked(runs.get(runId).experimentId(), locked -> {
            boolean current = seals.latest(locked.id())
                    .flatMap(runs::under)
                    .filter(run -> run.id().equals(runId))
                    .isPresent();
            SealedGate gate = decisions.asking(locked).stream()
                    .filter(asked -> current && asked.job().equals(job))
                    .findFirst()
                    .orElseThrow(() -> Refusal.conflict(
                            "gate_not_waiting",
                            "Job " + job + " of this run does not wait for your word. #" + locked.number() + " is "
                                    + locked.status().words() + "; see its gates with: sagan gate " + locked.number()));
            GateDecision.State state = goAhead ? GateDecision.State.OPENED : GateDecision.State.SKIPPED;
            String why = Texts.blankToNull(note);
            String reason = (goAhead ? "the owner said to go ahead" : "the owner chose to skip " + job)
                    + (why == null ? "" : " (" + why + ")");
            decisions.answer(runId, job, state, reason, owner);
            mover.mark(locked, Marker.GATE, owner, describe(gate, state, reason));
            if (locked.status() != Status.GATE_PENDING) {
                tasks.enqueue(new Advance(locked.id()));
                return locked;
            }
            // Skipping costs nothing, so a spent budget must not refuse it as it does the owner's other moves.
            return mover.move(
                    locked, Move.to(Status.QUEUED, "The gate is settled.").by(goAhead ? owner : Actor.SYSTEM));
        });
    }

    private GateDecision judge(SealedGate gate, RunReport report, Set<String> unfinished) throws IOException {
        List<Finding> own = gate.predictions().isEmpty()
                ? List.of()
                : verdicts.compute(report.readingOnly(gate.after())).stream()
                        .filter(finding -> gate.predictions().contains(finding.id()))
                        .toList();
        List<String> unmet = own.stream()
                .filter(finding -> finding.verdict() != Verdict.SUPPORTED)
                .map(finding ->
                        FindingText.name(finding) + " is " + finding.verdict().label())
                .toList();
        if (!unmet.isEmpty()) {
            String more = unmet.size() > MOST_FINDINGS_NAMED
                    ? ", and " + (unmet.size() - MOST_FINDINGS_NAMED) + " more are not supported"
                    : "";
            String reason = unmet.stream().limit(MOST_FINDINGS_NAMED).collect(joining(", ")) + more;
            return new GateDecision(gate.job(), GateDecision.State.SKIPPED, reason, own);
        }
        return gate.owner()
                ? new GateDecision(
                        gate.job(),
                        GateDecision.State.ASKED,
                        "the plan leaves it to the owner",
                        soFar(report, unfinished))
                : new GateDecision(gate.job(), GateDecision.State.OPENED, gate.condition(), own);
    }

    /** Only predictions whose data are all in: a look at half a sample would invite stopping on a lucky one. */
    private List<Finding> soFar(RunReport report, Set<String> unfinished) throws IOException {
        Set<String> ready = new HashSet<>();
        for (Prediction prediction : report.plan().predictions()) {
            if (DataSources.of(prediction, report.plan().jobs()).certain().stream()
                            .noneMatch(unfinished::contains)
                    && report.outputs().stream()
                            .anyMatch(output ->
                                    prediction.data().matches(output.artifact().path()))
                    && ready.containsAll(prediction.requires())) {
                ready.add(prediction.id());
            }
        }
        return ready.isEmpty()
                ? List.of()
                : verdicts.compute(report).stream()
                        .filter(finding -> ready.contains(finding.id()))
                        .toList();
    }

    private static String describe(SealedGate gate, GateDecision.State state, String reason) {
        return switch (state) {
            case ASKED -> "Job " + gate.job() + " waits for the owner. " + gate.stake();
            case OPENED -> "Job " + gate.job() + " goes ahead: " + reason + ".";
            case SKIPPED -> "Skipped " + String.join(", ", gate.holds()) + ": " + reason + ".";
        };
    }
}

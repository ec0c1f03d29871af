package dev.sagan.workflow;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Run;
import dev.sagan.experiments.Runs;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.Seals;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.Marker;
import dev.sagan.timeline.NewEvent;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The owner's two gates: on the plan, and on the result. The caller has checked that it is the owner who speaks. */
@Service
public class Decisions {
    /** What the owner was looking at. An approval needs one of the two; any that is given must be current. */
    public record Seen(@Nullable String seal, @Nullable String planHash) {}

    /** The experiment, and the runs that the verdict was recorded on, newest first. */
    public record Promotion(Experiment experiment, List<Run> runs) {}

    private final Mover mover;
    private final ApprovalDesk desk;
    private final Experiments experiments;
    private final Seals seals;
    private final Runs runs;
    private final ResultDecisions results;
    private final Controls controls;
    private final DeliveryStage delivery;

    Decisions(
            Mover mover,
            ApprovalDesk desk,
            Experiments experiments,
            Seals seals,
            Runs runs,
            ResultDecisions results,
            Controls controls,
            DeliveryStage delivery) {
        this.mover = mover;
        this.desk = desk;
        this.experiments = experiments;
        this.seals = seals;
        this.runs = runs;
        this.results = results;
        this.controls = controls;
        this.delivery = delivery;
    }

    /** Seals the plan and starts the work. On a record that Sagan does not drive, it only sets the status. */
    public Experiment approve(UUID id, Seen seen, Actor actor, @Nullable String note) {
        return mover.locked(id, locked -> {
            OwnerMove.APPROVE.require(locked, "be approved");
            if (!locked.isDriven()) {
                String current = desk.latestPlanHash(id).orElse(null);
                if (seen.planHash() != null && !seen.planHash().equals(current)) {
                    throw Refusal.conflict(
                            "stale_plan_hash", "The plan changed after you read it. Read it again, then approve that.");
                }
                return controls.setStatus(id, Status.APPROVED, actor, note);
            }
            Seal seal = seals.latest(id).orElseThrow();
            requireCurrent(seen, seal);
            desk.requireWorkable(locked, seal);
            return desk.approve(undeferred(locked, actor), seal, actor, Texts.blankToNull(note));
        });
    }

    /** Back to planning, where it waits for the owner to revise it, send the planner, or cancel. */
    public Experiment reject(UUID id, Actor actor, @Nullable String note) {
        return mover.locked(id, locked -> desk.reject(locked, actor, note));
    }

    /** Puts the plan on hold. It can still be approved or rejected from there. */
    public Experiment defer(UUID id, Actor actor, @Nullable String note) {
        return mover.locked(id, locked -> {
            OwnerMove.DEFER.require(locked, "be deferred");
            return controls.hold(locked, actor, note);
        });
    }

    public Promotion promote(UUID id, boolean useful, Actor actor, @Nullable String note) {
        Run.Classification verdict = useful ? Run.Classification.USEFUL : Run.Classification.NOT_USEFUL;
        return mover.locked(id, locked -> {
            if (locked.isDriven()) {
                OwnerMove.PROMOTE.require(locked, "be promoted");
            }
            List<Run> judged = runs.classifyPending(id, verdict);
            if (judged.isEmpty()) {
                throw Refusal.conflict(
                        "no_pending_run",
                        "#" + locked.number() + " has no run that waits for a verdict. Set hasCleanResult first.");
            }
            judged.forEach(run -> results.settle(run, useful, actor));
            mover.record(
                    locked,
                    NewEvent.of(EventType.NOTE, actor, note)
                            .with(Marker.PROMOTED
                                    .metadata()
                                    .put("verdict", verdict.code())
                                    .put("run_id", judged.getFirst().id().toString())));
            if (useful) {
                delivery.offerMerge(judged.getFirst());
            }
            boolean endsInAReport =
                    locked.isDriven() && !seals.approved(id).plan().launchesJobs();
            Experiment experiment = endsInAReport ? locked : experiments.setHasCleanResult(id, true);
            if (experiment.status() != Status.COMPLETED) {
                experiment = mover.move(
                        experiment,
                        Move.to(Status.COMPLETED, "Promoted as " + (useful ? "useful." : "not useful."))
                                .by(actor));
            }
            return new Promotion(experiment, judged);
        });
    }

    private Experiment undeferred(Experiment locked, Actor actor) {
        return locked.status() == Status.ON_HOLD ? controls.resume(locked.id(), actor) : locked;
    }

    private void requireCurrent(Seen seen, Seal seal) {
        if (seen.seal() == null && seen.planHash() == null) {
            throw Refusal.invalid("An approval names what it approves. Send the experiment's seal, or its planHash.");
        }
        if ((seen.seal() != null && !seen.seal().equals(seal.hash()))
                || (seen.planHash() != null
                        && !seen.planHash().equals(seal.plan().planSha256()))) {
            throw Refusal.conflict(
                    "stale_plan_hash",
                    "The plan, its commit or its inputs changed after you read it. Read plan v" + seal.planVersion()
                            + ", then approve that.");
        }
        if (seen.seal() == null && seals.sharesItsText(seal)) {
            throw Refusal.conflict(
                    "stale_plan_hash",
                    "This plan was proposed on several commits or inputs, so its hash does not say which you read. Send the seal.");
        }
    }
}

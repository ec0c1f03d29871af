package dev.sagan.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.experiments.ApprovalRequest;
import dev.sagan.experiments.ApprovalRequests;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Run;
import dev.sagan.experiments.Runs;
import dev.sagan.experiments.Seals;
import dev.sagan.experiments.Status;
import dev.sagan.experiments.Turn;
import dev.sagan.platform.Texts;
import dev.sagan.results.CleanResults;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.EventType;
import dev.sagan.timeline.NewEvent;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Stopping and restarting an experiment, and setting its status by name. */
@Service
public class Controls {
    private final Mover mover;
    private final ApprovalDesk desk;
    private final ApprovalRequests requests;
    private final Seals seals;
    private final Runs runs;
    private final CleanResults results;

    Controls(Mover mover, ApprovalDesk desk, ApprovalRequests requests, Seals seals, Runs runs, CleanResults results) {
        this.mover = mover;
        this.desk = desk;
        this.requests = requests;
        this.seals = seals;
        this.runs = runs;
        this.results = results;
    }

    /** Stops its agents and jobs. What they wrote is kept, and resuming runs again whatever had not finished. */
    public Experiment pause(UUID id, Actor actor, @Nullable String note) {
        return mover.locked(id, locked -> {
            OwnerMove.PAUSE.require(locked, "be paused");
            return hold(locked, actor, note);
        });
    }

    public Experiment resume(UUID id, Actor actor) {
        return mover.locked(id, locked -> {
            OwnerMove.RESUME.require(locked, "be resumed");
            return goOn(locked, actor, "The owner resumed it.");
        });
    }

    /** Runs again only what failed, under the same seal. */
    public Experiment retry(UUID id, Actor actor) {
        return mover.locked(id, locked -> {
            OwnerMove.RETRY.require(locked, "be retried");
            return goOn(locked, actor, "The owner retried what failed.");
        });
    }

    public Experiment cancel(UUID id, Actor actor, @Nullable String note) {
        return mover.locked(id, locked -> {
            OwnerMove.CANCEL.require(locked, "be cancelled");

            desk.withdraw(locked, ApprovalRequest.State.CANCELLED, actor, note);
            if (locked.isDriven()) {
                runs.classifyPending(id, Run.Classification.ARCHIVED);
                results.archiveUnjudged(id, actor);
            }
            return mover.move(
                    locked,
                    Move.to(Status.CANCELLED, why(note, "The owner cancelled it."))
                            .by(actor));
        });
    }

    /**
     * Any status may be set on a record, and nothing starts. On a driven experiment it stands for one of the owner's
     * moves; approving and promoting say more than a status can, so they are never made this way.
     */
    public Experiment setStatus(UUID id, Status to, Actor actor, @Nullable String note) {
        return mover.locked(id, locked -> {
            if (locked.status() == to) {
                return locked;
            }
            return locked.isDriven() ? moveDriven(locked, to, actor, note) : moveRecord(locked, to, actor, note);
        });
    }

    Experiment hold(Experiment locked, Actor actor, @Nullable String note) {
        boolean deferring = locked.turn() == Turn.APPROVE;
        if (deferring) {
            desk.withdraw(locked, ApprovalRequest.State.DEFERRED, actor, note);
            mover.record(locked, NewEvent.of(EventType.DEFERRED, actor, Texts.blankToNull(note)));
        }

        Move move = Move.to(
                        Status.ON_HOLD, why(note, deferring ? "The owner deferred the plan." : "The owner paused it."))
                .by(actor);
        return mover.move(
                locked,
                locked.isDriven()
                        ? move.resumingAt(locked.status())
                                .telling(locked.progress().feedback())
                        : move);
    }

    private Experiment goOn(Experiment locked, Actor actor, String why) {
        Status to = requireNonNull(locked.progress().resumeStatus());
        Move move = Move.to(to, why).by(actor).telling(locked.progress().feedback());
        seals.latest(locked.id()).flatMap(runs::under).ifPresent(run -> runs.beginNextRound(run.id()));
        return to == Status.PLAN_PENDING ? desk.present(locked, move) : mover.move(locked, move);
    }

    private Experiment moveDriven(Experiment locked, Status to, Actor actor, @Nullable String note) {
        if (to == locked.progress().resumeStatus()) {
            return goOn(locked, actor, why(note, "The owner reopened it."));
        }
        return switch (to) {
            case ON_HOLD -> pause(locked.id(), actor, note);
            case CANCELLED -> cancel(locked.id(), actor, note);
            case PLANNING -> desk.reject(locked, actor, note);
            case ARCHIVED ->
                mover.move(
                        locked, Move.to(to, why(note, "The owner archived it.")).by(actor));
            default -> throw new IllegalMove(locked, "be set to " + to.words());
        };
    }

    private Experiment moveRecord(Experiment locked, Status to, Actor actor, @Nullable String note) {
        Experiment moved = mover.move(locked, Move.to(to, why(note, "")).by(actor));
        if (to == Status.PLAN_PENDING) {
            requests.open(moved, null, actor);
        } else if (to.turn() != Turn.APPROVE) {
            requests.resolve(
                    moved.id(),
                    to == Status.APPROVED ? ApprovalRequest.State.APPROVED : ApprovalRequest.State.CANCELLED,
                    actor,
                    note);
        }
        return moved;
    }

    private static String why(@Nullable String note, String otherwise) {
        return requireNonNullElse(Texts.blankToNull(note), otherwise);
    }
}
